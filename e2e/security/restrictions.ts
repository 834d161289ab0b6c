import { Fields, State } from 'sandbox';
import { emptyComposition, Offer, Portal, Scratch, unique } from '../harness';
import { untilOffered, untilSubGroupKnown } from './widgets';

export const BUCKETS = 'buckets.storage.example.org';
export const [cheap, costly] = ['cheap', 'costly'].map(unique);

interface Needs {
  sharedScratch: Scratch;
  state: State;
  widgets: Offer;
}

/** Starts a backend with restrictions, which sees the one cluster under two names. */
export async function startRestricted<Backend extends { portal: Portal }>(
  { sharedScratch, state, widgets }: Needs,
  start: (options: {
    config: Fields[];
    clusters: Fields[];
  }) => Promise<Backend>,
) {
  const tiers = await sharedScratch.offer({
    composition: false,
    xrd: { defaultCompositionRef: { name: costly } },
  });
  for (const name of [cheap, costly])
    await sharedScratch.create(
      emptyComposition(name, tiers.type, { tier: name, any: 'yes' }),
    );
  const kubeconfig = state.clusters[0].portalKubeconfig;
  const crossplanePortal = {
    restrictions: [
      {
        verbs: ['delete'],
        clusters: ['production'],
        exceptGroups: ['team-a-leads'],
        message: 'Only team leads delete in production.',
      },
      { verbs: ['read'], offerings: [BUCKETS], groups: ['team-b'] },
      { compositions: [costly], exceptGroups: ['team-a-leads'] },
    ],
    services: [
      {
        subject: 'external:demo-service',
        verbs: ['read', 'reveal'],
        clusters: ['local'],
        namespaces: ['team-a'],
      },
    ],
  };
  const backend = await start({
    config: [{ crossplanePortal }],
    clusters: [
      { name: 'local', kubeconfig, owners: { shared: ['team-a', 'team-b'] } },
      {
        name: 'production',
        kubeconfig,
        connectionSnippet: {
          title: 'ExternalSecret',
          template: 'key: {cluster}/{namespace}/{secret} # {name} {other}',
        },
      },
    ],
  });
  const { portal } = backend;
  for (const cluster of ['local', 'production'])
    await untilOffered(portal, widgets.name, 'team-a', cluster);
  await untilSubGroupKnown(portal);
  return { backend, portal, tiers };
}
