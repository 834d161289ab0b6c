import { USAGE } from 'sandbox';
import { expect, test } from './objects';
import { unique } from '../harness';

const target = ({ apiVersion, kind, metadata }) => ({
  apiVersion,
  kind,
  resourceRef: { name: metadata.name },
});

async function protect({ objects, cluster, scratch }, object, spec) {
  const usage = await scratch.create({
    ...USAGE,
    metadata: { name: unique('usage'), namespace: 'team-a' },
    spec: { of: target(object), ...spec },
  });
  const ready = await objects.until(usage, 'Ready', 'True Available');
  expect(
    (await cluster.get(object)).metadata.labels['crossplane.io/in-use'],
  ).toBe('true');
  return ready;
}

test('a Usage denies deletion until it is removed', async ({
  objects,
  cluster,
  scratch,
}) => {
  const xr = await objects.ready(await scratch.example('bucket'));
  const usage = await protect({ objects, cluster, scratch }, xr, {
    reason: 'Holds the invoices',
  });
  expect(usage.metadata).toMatchObject({
    finalizers: ['usage.apiextensions.crossplane.io'],
    annotations: { 'crossplane.io/usage-details': 'Holds the invoices' },
  });

  const denial = await cluster
    .delete(xr, { propagationPolicy: 'Foreground' })
    .catch(error => error);
  const reason = `This resource is in-use by 1 usage(s), including the *v1beta1.Usage "${usage.metadata.name}" (in namespace "team-a") with reason: "Holds the invoices".`;
  expect(denial).toMatchObject({ code: 409 });
  expect(denial.status).toMatchObject({
    reason,
    message: `admission webhook "nousages.protection.crossplane.io" denied the request: ${reason}`,
  });
  expect((await cluster.get(xr)).metadata.annotations).toEqual({
    'usage.crossplane.io/deletion-attempt-with-policy': 'Foreground',
  });

  await cluster.delete(usage);
  await objects.gone(usage);
  expect((await cluster.get(xr)).metadata.labels).not.toHaveProperty([
    'crossplane.io/in-use',
  ]);
  await cluster.delete(xr);
  await objects.gone(xr);
});

test('a Usage goes with its user, and can replay the denied deletion', async ({
  objects,
  cluster,
  scratch,
}) => {
  const [used, user] = await Promise.all(
    [1, 2].map(async () => objects.ready(await scratch.example('bucket'))),
  );
  const usage = await protect({ objects, cluster, scratch }, used, {
    by: target(user),
    replayDeletion: true,
  });
  expect(usage.metadata.ownerReferences).toMatchObject([
    { uid: user.metadata.uid },
  ]);
  expect(usage.metadata.annotations['crossplane.io/usage-details']).toBe(
    `Bucket/${user.metadata.name} uses Bucket/${used.metadata.name}`,
  );

  await expect(cluster.delete(used)).rejects.toThrow(
    `by resource Bucket/${user.metadata.name}.`,
  );
  await cluster.delete(user);
  await objects.gone(user, usage, used);
});
