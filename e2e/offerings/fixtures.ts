import { Fields, NAMESPACE, refTo, XRD } from 'sandbox';
import { stringify } from 'yaml';
import { Cluster, Offer, OfferOptions, Scratch } from '../harness';

export const text = { type: 'string' };
export const object = (properties: Fields, more: Fields = {}) => ({
  type: 'object',
  properties,
  ...more,
});

/** The portal's annotations by their short names, with lists as YAML. */
export const notes = (given: Fields) =>
  Object.fromEntries(
    Object.entries(given).map(([name, value]) => [
      `crossplane-portal.io/${name}`,
      Array.isArray(value) ? stringify(value) : value,
    ]),
  ) as OfferOptions['annotations'];

export const annotate = (cluster: Cluster, { name }: Offer, given: Fields) =>
  cluster.patch(refTo(XRD, name), { metadata: { annotations: notes(given) } });

export async function namespaceIn(
  { cluster, scratch }: { cluster: Cluster; scratch: Scratch },
  environment: string,
  owner = 'team-a',
) {
  const name = await scratch.namespace(owner);
  await cluster.patch(refTo(NAMESPACE, name), {
    metadata: { annotations: notes({ environment }) },
  });
  return name;
}

export const DB = {
  cluster: 'local',
  offering: 'dbinstances.database.example.org',
};
export const LOGIN = {
  cluster: 'local',
  offering: 'readonlylogins.database.example.org',
};
export const loginRef = (name: string, namespace = 'team-a') =>
  refTo(
    { apiVersion: 'database.example.org/v1alpha1', kind: 'ReadOnlyLogin' },
    name,
    namespace,
  );
