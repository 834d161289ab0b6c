import { createHash } from 'node:crypto';
import { refTo } from 'sandbox';
import { controllerOf, eventually, expect, test, verdicts } from './objects';

const compositeOf = ({ spec }) =>
  refTo(spec.resourceRef, spec.resourceRef.name);

test('a claim is bound to a composite resource, and gets a copy of its Secret', async ({
  objects,
  cluster,
  scratch,
}) => {
  const claim = await objects.ready(await scratch.example('apikey'));
  const { name, namespace } = claim.metadata;
  const xr = await cluster.get(compositeOf(claim));

  expect(claim.metadata.finalizers).toEqual([
    'finalizer.apiextensions.crossplane.io',
  ]);
  expect(claim.spec).toMatchObject({
    compositeDeletePolicy: 'Background',
    compositionRef: { name: 'apikey' },
  });
  expect(verdicts(claim)).toEqual({
    Ready: 'True Available',
    Synced: 'True ReconcileSuccess',
  });
  expect(claim.status.connectionDetails.lastPublishedTime).toEqual(
    expect.any(String),
  );

  const labels = {
    'crossplane.io/claim-name': name,
    'crossplane.io/claim-namespace': namespace,
    'crossplane.io/composite': xr.metadata.name,
  };
  expect(xr.metadata.name).toMatch(new RegExp(`^${name}-[a-z0-9]{5}$`));
  expect(xr.metadata.labels).toEqual(labels);
  expect(xr.metadata.ownerReferences).toBeUndefined();
  expect(xr.spec).toMatchObject({
    claimRef: { apiVersion: claim.apiVersion, kind: 'ApiKey', name, namespace },
    resourceRefs: [
      { apiVersion: 'v1', kind: 'ConfigMap', namespace: 'crossplane-system' },
    ],
    writeConnectionSecretToRef: {
      name: xr.metadata.uid,
      namespace: 'crossplane-system',
    },
  });

  const original = await objects.secret(xr.metadata.uid, 'crossplane-system');
  const copy = await objects.secret(name);
  expect(original.metadata.ownerReferences).toEqual([controllerOf(xr)]);
  expect(copy.metadata.ownerReferences).toEqual([controllerOf(claim)]);
  expect(copy.type).toBe('connection.crossplane.io/v1alpha1');
  expect(copy.values).toEqual({
    clientId: xr.metadata.name,
    token: expect.stringMatching(/^[A-Za-z0-9]{40}$/),
  });
  await eventually(() => objects.events(claim)).toEqual(
    expect.arrayContaining([
      'Normal BindCompositeResource: Successfully bound composite resource',
      'Normal PropagateConnectionSecret: Successfully propagated connection details from composite resource',
    ]),
  );

  const { registration } = await objects.parts(xr);
  expect(registration.metadata.labels).toEqual(labels);
  const service = 'yes\n---\n"{{ . }}"';
  await cluster.patch(claim, { spec: { service } });
  await eventually(async () => (await cluster.get(registration)).data).toEqual({
    service,
    access: 'read',
    clientId: xr.metadata.name,
    tokenSha256: createHash('sha256').update(copy.values.token).digest('hex'),
  });

  await cluster.delete(claim);
  await objects.gone(claim, xr, registration, original, copy);
});

test('a claim only waits while its composite resource holds the error', async ({
  objects,
  cluster,
  scratch,
}) => {
  const created = await scratch.example('apikey', {
    compositionSelector: { matchLabels: { provider: 'nothing' } },
  });
  const claim = await objects.until(created, 'Ready', 'False Waiting');
  await objects.until(compositeOf(claim), 'Synced', 'False ReconcileError');

  const { status } = await cluster.get(claim);
  expect(verdicts({ status }).Synced).toBe('True ReconcileSuccess');
  expect(status.conditions.find(c => c.type === 'Ready').message).toBe(
    'Claim is waiting for composite resource to become Ready',
  );
  await eventually(() => objects.events(claim)).toContain(
    'Normal BindCompositeResource: Composite resource is not yet ready',
  );
});
