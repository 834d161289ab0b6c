import {
  JsonObject,
  toYaml,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import { NAMESPACE, waitFor } from 'sandbox';
import { unique } from '../../harness';
import { listen } from '../../security/listen';
import { conditions, range, xrd, XR_GROUP } from '../rig/objects';
import { inParallel } from '../rig/seed';
import { NAMESPACES, OFFERING, Rig, test, TYPE } from './fixtures';
import { GROWTH, ProcessorTimes, ROUNDS } from './ProcessorTimes';
import { Shape, SHAPES } from './shapes';

const address = { cluster: 'local', offering: OFFERING };

/** A resource that is in the cluster and alone in Git, with a message that may have to be scrubbed. */
async function existing(
  { kube, host }: Rig,
  namespace: string,
  spec: JsonObject,
) {
  const name = unique('old');
  const manifest = { ...TYPE, metadata: { name, namespace }, spec };
  const object = await kube.create(manifest);
  await kube.patchStatus(object, { conditions: conditions(false) });
  const file = `local/${namespace}/${TYPE.kind.toLowerCase()}-${name}.yaml`;
  host.replace({ [file]: toYaml(manifest) });
  const path = `/resources/local/${OFFERING}/${namespace}/${name}`;
  return { path, uid: object.metadata.uid };
}

async function reads(rig: Rig, times: ProcessorTimes, shape: Shape, n: number) {
  const { path, uid } = await existing(rig, NAMESPACES.direct, shape.spec(n));
  for (const [route, suffix] of Object.entries({
    details: '',
    tree: '/tree',
    object: `/tree/${uid}`,
    events: '/events',
    connection: '/connection',
    'delete preview': '/deletion',
  }))
    await times.call(route, n, { path: path + suffix });
}

async function writes(
  rig: Rig,
  times: ProcessorTimes,
  shape: Shape,
  n: number,
  delivery: keyof typeof NAMESPACES,
) {
  const namespace = NAMESPACES[delivery];
  const inGit = delivery === 'git';
  const refused = shape.refused === 'always' || (inGit && !!shape.refused);
  const how = inGit ? 'by pull request' : 'direct';
  const done = (direct: number) => (inGit ? 202 : direct);
  const fresh = () => existing(rig, namespace, shape.spec(n));

  async function tryThenWrite(
    route: string,
    call: { method: string; path: string; body: unknown; status: number },
  ) {
    await times.call(`dry ${route}, ${how}`, n, {
      ...call,
      path: `${call.path}?dryRun=true`,
      status: refused ? 422 : 200,
    });
    await times.call(`${route}, ${how}`, n, {
      ...call,
      status: refused ? 422 : call.status,
    });
  }

  const spec = shape.refused === 'always' ? shape.edited(n) : shape.spec(n);
  await tryThenWrite('create', {
    method: 'POST',
    path: '/resources',
    body: { ...address, namespace, name: unique('new'), spec },
    status: done(201),
  });

  const { path, uid } = await fresh();
  const base = (shape.shown ?? shape.spec)(n);
  await tryThenWrite('edit', {
    method: 'PATCH',
    path,
    body: { uid, base, spec: shape.edited(n) },
    status: done(200),
  });
  if (shape.refused === 'always') return;

  const paused = await fresh();
  await times.call(`pause, ${how}`, n, {
    method: 'POST',
    path: `${paused.path}/pause`,
    body: { uid: paused.uid, paused: true },
    status: done(200),
  });
  const doomed = await fresh();
  await times.call(`delete, ${how}`, n, {
    method: 'DELETE',
    path: `${doomed.path}?uid=${doomed.uid}`,
    status: done(200),
  });
}

for (const shape of SHAPES) {
  test(shape.name, async ({ rig }) => {
    const times = new ProcessorTimes(rig.portal);
    for (let round = 0; round < ROUNDS; round++) {
      for (const n of [shape.n, GROWTH * shape.n]) {
        if (shape.refused !== 'always') await reads(rig, times, shape, n);
        await writes(rig, times, shape, n, 'direct');
        await writes(rig, times, shape, n, 'git');
      }
    }
    times.record(shape.name, shape.n);
  });
}

const XRDS = 30;
const NAMESPACES_PER_XRD = 7;

/** The XRDs get no CRDs, which would take the API server minutes and add nothing to these routes' work. */
async function growTo({ kube, portal }: Rig, from: number, xrds: number) {
  await inParallel(range(xrds).slice(from), async i => {
    await kube.create(xrd({ apiVersion: `${XR_GROUP}/v1`, kind: `More${i}` }));
    for (const j of range(NAMESPACES_PER_XRD)) {
      const annotations = { 'backstage.io/owner': 'team-a' };
      const metadata = { name: `project-${i}-${j}`, annotations };
      await kube.create({ ...NAMESPACE, metadata });
    }
  });
  const client = portal.as('team-a-dev');
  await waitFor(
    'the index',
    async () =>
      (await client.listOfferings()).totalItems > xrds &&
      (await client.getOffering({ params: address })).namespaces.length >
        xrds * NAMESPACES_PER_XRD,
  );
}

test('XRDs and namespaces', async ({ rig }) => {
  const times = new ProcessorTimes(rig.portal);
  let made = 0;
  for (const n of [XRDS, GROWTH * XRDS]) {
    await growTo(rig, made, n);
    made = n;
    const { path, uid } = await existing(rig, NAMESPACES.direct, {});
    // These calls are short, so more rounds cost little.
    for (let round = 0; round < 3 * ROUNDS; round++) {
      for (const user of ['team-a-dev', 'team-b-dev', 'platform-viewer'])
        await times.call(`offerings, ${user}`, n, { user, path: '/offerings' });
      await times.call('offering', n, { path: `/offerings/local/${OFFERING}` });
      await times.call('details', n, { path });
      await times.call('dry edit', n, {
        method: 'PATCH',
        path: `${path}?dryRun=true`,
        body: { uid, base: {}, spec: { tags: { a: 'b' } } },
      });
      await times.of('opening a stream', n, async () => {
        const stream = await listen(rig.portal.as('platform-viewer'), {
          namespace: 'unused',
        });
        await stream.until('synced');
        stream.close();
      });
    }
  }
  times.record(`XRDs with ${NAMESPACES_PER_XRD} namespaces each`, XRDS);
});
