import { setTimeout as sleep } from 'node:timers/promises';
import { linksOf } from '@crossplane-portal/plugin-crossplane-portal-common';
import * as fc from 'fast-check';
import { refTo, SECRET } from 'sandbox';
import { FaultProxy } from '../faults/FaultProxy';
import { expect, plantedPassword } from '../harness';
import { statusOf, untilOffered } from '../security/widgets';
import { addressIn, test } from './fixtures';
import { EDITS, serialEnds, START, Write } from './serialModel';

const PREFIX = 'crossplane-portal.io/';
const seed = Number(process.env.WRITES_SEED ?? 1);
const runs = (usual: number) => ({
  seed,
  numRuns: Number(process.env.WRITES_RUNS ?? usual),
  // A shrunk case would meet other timing in the cluster, and each try takes a second.
  endOnFailure: true,
});

/** Holds each request that the calls make of the API server, and lets the scheduler choose which goes next. */
async function interleaved<Result>(
  proxy: FaultProxy,
  scheduler: fc.Scheduler,
  name: string,
  calls: () => Promise<Result>[],
): Promise<Result[]> {
  proxy.tamper = ({ method, url }) =>
    (method !== 'GET' || url.pathname.includes(name)) &&
    scheduler.schedule(Promise.resolve(), `${method} ${url.pathname}`);
  try {
    // The pause lets every call get as far as it can, so that there is a choice.
    return await scheduler.waitFor(Promise.all(calls()), async release => {
      await release();
      await sleep(15);
    });
  } finally {
    proxy.tamper = () => {};
  }
}

const editOf = (field): fc.Arbitrary<Write> =>
  fc
    .constantFrom<string | number>(...EDITS[field])
    .map(value => ({ type: 'edit', field, value }));
const anyField = fc.constantFrom(...Object.keys(EDITS));
const lifecycle = fc.constantFrom<Write>(
  { type: 'delete' },
  { type: 'pause', on: true },
  { type: 'pause', on: false },
  { type: 'protect', on: true },
  { type: 'protect', on: false },
);
const anyWrites = fc.array(fc.oneof(anyField.chain(editOf), lifecycle), {
  maxLength: 2,
});
const against = (write: Write) =>
  fc.constant<Write[]>([write, { type: 'delete' }]);

// Each case has two writes that contend, and up to two more of any kind.
const CONTENDERS = {
  'edits of one field': anyField.chain(field =>
    fc.tuple(editOf(field), editOf(field)),
  ),
  'protecting and deleting': against({ type: 'protect', on: true }),
  'pausing and deleting': against({ type: 'pause', on: true }),
};

function send(client, params, read, write: Write) {
  if (write.type === 'delete') return client.deleteResource({ params });
  if (write.type === 'pause')
    return client.setPaused({ params, body: { paused: write.on } });
  if (write.type !== 'edit')
    return client.setProtection({ params, body: { enabled: write.on } });
  const { field, value } = write;
  const change =
    field in read.spec
      ? { spec: { ...read.spec, [field]: value } }
      : { [field]: field === 'components' ? [value] : value };
  return client.updateResource({
    params,
    body: {
      uid: read.uid,
      base: read.spec,
      spec: read.spec,
      baseLinks: linksOf(read),
      baseMaskedVersions: read.maskedVersions,
      ...change,
    },
  });
}

export function interleavingTests() {
  for (const [title, contenders] of Object.entries(CONTENDERS)) {
    test(`${title} end as if one came after the other`, async ({
      pair: { replicas, proxy, offer },
      cluster,
      scratch,
    }) => {
      test.slow();
      const clients = replicas.map(portal => portal.as('team-a-dev'));
      const { size, note, password } = START;

      async function check(scheduler, first, more) {
        const writes: Write[] = [...first, ...more];
        const params = addressIn(offer);
        const object = await scratch.create({
          ...offer.type,
          metadata: {
            name: params.name,
            namespace: params.namespace,
            // It keeps a deleted resource there to be looked at.
            finalizers: ['example.org/held'],
            annotations: {
              [`${PREFIX}system`]: START.system,
              [`${PREFIX}expires-at`]: START.expiresAt,
              [`${PREFIX}components`]: START.components,
            },
          },
          spec: { size, note, password },
        });
        try {
          const read = await clients[0].getResource({ params });
          const statuses = await interleaved(
            proxy,
            scheduler,
            params.name,
            () =>
              writes.map((write, i) =>
                statusOf(send(clients[i % 2], params, read, write)),
              ),
          );
          const { spec, metadata } = await cluster.get(object);
          const notes = metadata.annotations!;
          const end = {
            size: spec.size,
            note: spec.note,
            password: spec.password,
            system: notes[`${PREFIX}system`],
            expiresAt: notes[`${PREFIX}expires-at`],
            components: notes[`${PREFIX}components`],
            paused: 'crossplane.io/paused' in notes,
            protected: (await clients[1].getResource({ params })).protected,
            deleting: !!metadata.deletionTimestamp,
          };
          expect(statuses.filter(s => s !== 200 && s !== 409)).toEqual([]);
          expect(
            serialEnds(
              writes.map((write, i) => ({
                write,
                accepted: statuses[i] === 200,
              })),
            ),
            `the ends that fit the replies ${statuses}`,
          ).toContainEqual(end);
        } finally {
          await clients[0].setProtection({ params, body: { enabled: false } });
          await cluster.patch(object, { metadata: { finalizers: null } });
        }
      }

      await fc.assert(
        fc.asyncProperty(fc.scheduler(), contenders, anyWrites, check),
        runs(12),
      );
    });
  }

  test('overlapping repeats of a create all get the one resource, with room for one Secret', async ({
    pair: { replicas, proxy, offer },
    cluster,
    scratch,
  }) => {
    test.slow();
    async function check(scheduler, sendings) {
      const namespace = await scratch.namespace('team-a');
      const quota = await cluster.create({
        apiVersion: 'v1',
        kind: 'ResourceQuota',
        metadata: { name: 'one', namespace },
        spec: { hard: { secrets: '1' } },
      });
      await cluster.until(quota, 'counted', ({ status }) => status?.used);
      for (const portal of replicas)
        await untilOffered(portal, offer.name, namespace);
      const params = addressIn(offer, namespace);
      const value = plantedPassword('input');
      const body = {
        ...params,
        spec: {},
        requestId: 'once',
        secretInputs: [{ path: ['spec', 'licenseSecretName'], value }],
      };

      const replies = await interleaved(proxy, scheduler, params.name, () =>
        Array.from({ length: sendings }, (_, i) =>
          replicas[i % 2].api('team-a-dev', '/resources', {
            method: 'POST',
            body,
          }),
        ),
      );
      const { metadata } = await cluster.get(
        refTo(offer.type, params.name, namespace),
      );
      for (const reply of replies) {
        expect(await reply.json()).toMatchObject({ uid: metadata.uid });
        expect(reply.status).toBe(201);
      }
      expect(metadata.deletionTimestamp).toBeUndefined();
      expect(await cluster.list(SECRET, { namespace })).toMatchObject([
        { metadata: { ownerReferences: [{ uid: metadata.uid }] } },
      ]);
    }

    await fc.assert(
      fc.asyncProperty(fc.scheduler(), fc.integer({ min: 2, max: 4 }), check),
      runs(6),
    );
  });
}
