import { refTo, USAGE } from 'sandbox';
import { Cluster, expect, Portal, Scratch } from '../harness';
import { installProvider } from './objects';

export type Estate = Awaited<ReturnType<typeof buildEstate>>;

/** A provider and five resources, of which three fail. Tests count by `owner`, so each file names its own. */
export async function buildEstate(
  {
    cluster,
    scratch,
    portal,
  }: { cluster: Cluster; scratch: Scratch; portal: Portal },
  owner: string,
) {
  const acme = await installProvider(cluster, scratch);
  const namespace = await scratch.namespace(owner);
  const add = (name: string, crossplane: object, annotations = {}) =>
    scratch.create({
      ...acme.offer.type,
      metadata: { name, namespace, annotations },
      spec: { crossplane },
    });

  const pinned = await cluster.untilReady(
    await add(
      'pinned',
      { compositionUpdatePolicy: 'Manual' },
      { 'crossplane-portal.io/components': 'a-service-that-left' },
    ),
  );
  await acme.mentionDisk();
  await add('current', {}, { 'crossplane-portal.io/expires-at': '2020-01-01' });
  for (const name of ['broken-1', 'broken-2', 'broken-3'])
    await add(name, { compositionSelector: { matchLabels: { no: 'such' } } });
  await scratch.create({
    ...refTo(USAGE, 'keep', namespace),
    spec: {
      of: { ...acme.offer.type, resourceRef: { name: 'current' } },
      reason: 'Holds the audit trail',
    },
  });

  const healths = async () =>
    (
      await portal.as('platform-admin').listResources({ query: { namespace } })
    ).items.map(({ health }) => health);
  await expect
    .poll(healths)
    .toEqual(['failing', 'failing', 'failing', 'ready', 'ready']);
  return { acme, namespace, pinned };
}
