import {
  dnsLabel,
  namespaceName,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import { z } from 'zod';
import { deliveryConfig } from './deliveryConfig';
import { count, flag, groupRef } from './values';

const notSystem = z
  .string()
  .regex(/^[!-~]+$/, 'Use printable ASCII without spaces')
  .refine(name => !name.startsWith('system:'), 'Must not start with "system:"');

export const clusterConfig = z
  .strictObject({
    name: dnsLabel,
    title: z.string().optional(),
    environment: z.string().trim().min(1).optional(),
    kubeconfig: z.string().optional(),
    context: z.string().optional(),
    inCluster: flag.optional(),
    url: z
      .url({ protocol: /^https$/, error: 'Expected an https URL' })
      .optional(),
    token: z.string().trim().min(1).optional(),
    credentialProvider: z.string().min(1).optional(),
    // Its `url` and the like have been filled in by now.
    kubernetesCluster: z.string().optional(),
    caData: z.string().optional(),
    caFile: z.string().optional(),
    skipTLSVerify: flag.optional(),
    namespaces: z.array(namespaceName).min(1).optional(),
    owners: z
      .record(
        dnsLabel,
        z.preprocess(refs => [refs].flat(), z.array(groupRef)),
      )
      .default({}),
    impersonation: z
      .strictObject({
        user: notSystem.default('crossplane-portal-user'),
        groupPrefix: notSystem.default('backstage:'),
        groups: z.array(groupRef).optional(),
      })
      .optional(),
    connectionSnippet: z
      .strictObject({ title: z.string(), template: z.string() })
      .optional(),
    delivery: deliveryConfig,
    preview: z
      .strictObject({
        renderer: z.string().min(1),
        certificateDir: z.string().min(1).optional(),
        functions: z
          .record(
            z.string(),
            z
              .string()
              .regex(/^([\w.-]+|\[[\da-f:]+]):\d+$/i, 'Expected host:port'),
          )
          .default({}),
      })
      .optional(),
    requestTimeoutSeconds: count.default(30),
    watchSilenceSeconds: count.default(150),
  })
  .superRefine((cluster, context) => {
    const refuse = (message: string, ...path: string[]) =>
      context.addIssue({ code: 'custom', message, path });
    if (
      [cluster.kubeconfig, cluster.inCluster, cluster.url].filter(Boolean)
        .length !== 1
    ) {
      refuse(
        'Set exactly one of kubeconfig, inCluster, url and kubernetesCluster',
      );
    }
    const { token, credentialProvider, kubernetesCluster } = cluster;
    if (cluster.url && !token && !credentialProvider && !kubernetesCluster)
      refuse('Required with url, unless credentialProvider is set', 'token');
    if (token && credentialProvider)
      refuse('Set either token or credentialProvider', 'credentialProvider');
    if (cluster.context && !cluster.kubeconfig)
      refuse('Only used with kubeconfig', 'context');
    if (cluster.caData && cluster.caFile)
      refuse('Set either caData or caFile', 'caFile');
    for (const key of [
      'token',
      'credentialProvider',
      'caData',
      'caFile',
      'skipTLSVerify',
    ] as const) {
      if (cluster[key] && !cluster.url) refuse('Only used with url', key);
    }
  });

export type ClusterConfig = z.infer<typeof clusterConfig>;
