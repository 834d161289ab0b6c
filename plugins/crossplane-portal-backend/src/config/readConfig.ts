import type { Config } from '@backstage/config';
import { isJsonObject } from '@crossplane-portal/plugin-crossplane-portal-common';
import { z } from 'zod';
import { clusterConfig } from './clusterConfig';
import { withBorrowedConnection } from './kubernetesClusters';
import { policyRule } from './policyConfig';
import { count, flag, groupRef, names, scope } from './values';

const verbs = z
  .array(z.enum(['read', 'create', 'update', 'delete', 'reveal', 'platform']))
  .min(1);
const serviceVerbs = z
  .array(z.enum([...verbs.element.options, 'impact']))
  .min(1);

const restriction = z
  .strictObject({
    ...scope,
    verbs: verbs.optional(),
    compositions: names,
    groups: z.array(groupRef).min(1).optional(),
    exceptGroups: z.array(groupRef).default([]),
    message: z.string().optional(),
  })
  // With only `create`, an edit could choose it; with any other verb, the entry would refuse nothing.
  .refine(({ verbs: given, compositions }) => !(given && compositions), {
    path: ['verbs'],
    message: 'Leave it out: a Composition is refused wherever it can be chosen',
  });

// Strict throughout, since a misspelt restriction that is ignored would grant access.
const portalConfig = z.strictObject({
  clusters: z
    .array(clusterConfig)
    .min(1)
    .superRefine((clusters, context) => {
      clusters.forEach(({ name }, i) => {
        if (clusters.findIndex(other => other.name === name) < i) {
          context.addIssue({
            code: 'custom',
            path: [i, 'name'],
            message: `"${name}" is used twice`,
          });
        }
      });
    }),
  admins: z.array(groupRef).default([]),
  viewers: z.array(groupRef).default([]),
  defaultOwner: groupRef.optional(),
  readOnly: flag.default(false),
  restrictions: z.array(restriction).default([]),
  policies: z.array(policyRule).default([]),
  approvals: z
    .strictObject({
      lapseHours: z.coerce.number().positive().max(8760).default(168),
    })
    .prefault({}),
  history: z
    .strictObject({ retentionDays: z.coerce.number().positive().default(365) })
    .prefault({}),
  services: z
    .array(
      z.strictObject({ ...scope, subject: z.string(), verbs: serviceVerbs }),
    )
    .default([]),
  limits: z
    .strictObject({
      writesPerMinute: count.default(60),
      dryRunsPerMinute: count.default(300),
      revealsPerMinute: count.default(30),
      streamsPerUser: count.default(20),
      concurrentPreviews: count.default(4),
      previewSeconds: count.max(120).default(20),
    })
    .prefault({}),
  notifications: z
    .strictObject({
      enabled: flag.default(true),
      platformTeam: z.array(groupRef).optional(),
      settleSeconds: count.default(30),
      quietSeconds: count.default(900),
    })
    .prefault({}),
  retirement: z
    .strictObject({
      failingDays: count.default(7),
      graceDays: z.coerce.number().int().nonnegative().default(7),
      noticeDays: count.default(7),
    })
    .prefault({}),
  currency: z
    .string()
    .regex(/^[A-Z]{3}$/, 'Use an ISO 4217 code such as EUR')
    .default('USD'),
  gitPollSeconds: count.default(30),
  deleteAction: flag.default(false),
  pagePath: z.string().optional(),
  // Read by the catalog module.
  catalog: z.unknown().optional(),
});

export type PortalConfig = z.infer<typeof portalConfig>;
export type Restriction = z.infer<typeof restriction>;

/** The groups that are told when the platform team must act. */
export function platformTeamOf({
  notifications,
  admins,
  defaultOwner,
}: Pick<PortalConfig, 'admins' | 'defaultOwner' | 'notifications'>): string[] {
  return (
    notifications.platformTeam ??
    (admins.length || !defaultOwner ? admins : [defaultOwner])
  );
}

export function invalidConfig(path: PropertyKey[], message: string): Error {
  return new Error(
    `Invalid config at ${z.core.toDotPath(['crossplanePortal', ...path])}: ${message}`,
  );
}

function settingsIn(config: Config): unknown {
  const settings = config.getOptional('crossplanePortal') ?? {};
  if (!isJsonObject(settings) || !Array.isArray(settings.clusters))
    return settings;
  const clusters = settings.clusters.map((given, i) => {
    if (!isJsonObject(given)) return given;
    const cluster = withBorrowedConnection(given, config);
    if (typeof cluster === 'string')
      throw invalidConfig(['clusters', i, 'kubernetesCluster'], cluster);
    return cluster;
  });
  return { ...settings, clusters };
}

export function readConfig(config: Config): PortalConfig {
  const result = portalConfig.safeParse(settingsIn(config), {
    error: issue => (issue.input === undefined ? 'Required' : undefined),
  });
  if (result.success) return result.data;
  throw new Error(
    result.error.issues
      .map(({ path, message }) => invalidConfig(path, message).message)
      .join('\n'),
  );
}
