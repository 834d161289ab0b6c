import { z } from 'zod';

/** Stands in for the namespace of a cluster-scoped resource. */
export const NO_NAMESPACE = '_';

const label = '[a-z0-9]([-a-z0-9]*[a-z0-9])?';

export const dnsLabel = z
  .string()
  .max(63)
  .regex(
    new RegExp(`^${label}$`),
    'Use lower-case letters, digits and hyphens',
  );

export const dnsName = z
  .string()
  .max(253)
  .regex(
    new RegExp(`^${label}(\\.${label})*$`),
    'Use lower-case letters, digits, hyphens and dots',
  );

export const namespaceName = z
  .string()
  .refine(
    value => value === NO_NAMESPACE || dnsLabel.safeParse(value).success,
    'Not the name of a namespace',
  );

export const offeringAddress = z.object({
  cluster: dnsLabel,
  offering: dnsName,
});
export type OfferingAddress = z.infer<typeof offeringAddress>;

/** Every part is a DNS name, so none can alter a path that it is put into. */
export const resourceAddress = offeringAddress.extend({
  namespace: namespaceName,
  name: dnsName,
});
/** @public */
export type ResourceAddress = z.infer<typeof resourceAddress>;

/** `cluster/offering/namespace/name`: what identifies a resource. */
export function resourceKey({
  cluster,
  offering,
  namespace,
  name,
}: ResourceAddress): string {
  return `${cluster}/${offering}/${namespace}/${name}`;
}

/** For people: `namespace/name`, or the name alone of something cluster-scoped. */
export function namespacedName(object: {
  namespace?: string;
  name: string;
}): string {
  const { namespace, name } = object;
  return namespace && namespace !== NO_NAMESPACE
    ? `${namespace}/${name}`
    : name;
}

/** Reads a key, with or without the leading `/resources/` of its path. */
export function parseResourceKey(key: string): ResourceAddress | undefined {
  const [cluster, offering, namespace, name, ...rest] = key
    .replace(/^\/?resources\/(?=(?:[^/]+\/){3})/, '')
    .split('/');
  return rest.length
    ? undefined
    : resourceAddress.safeParse({ cluster, offering, namespace, name }).data;
}

/** The route of a resource, whose parameters are those of its address. */
export const RESOURCE_PATH = '/resources/:cluster/:offering/:namespace/:name';
