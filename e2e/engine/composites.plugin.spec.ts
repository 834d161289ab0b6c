import { controllerOf, eventually, expect, test, verdicts } from './objects';

test('a composite resource gets its machinery, children and conditions', async ({
  objects,
  scratch,
}) => {
  const xr = await objects.ready(await scratch.example('dbinstance'));
  const { name, generation } = xr.metadata;

  expect(xr.metadata).toMatchObject({
    finalizers: ['composite.apiextensions.crossplane.io'],
    labels: { 'crossplane.io/composite': name },
  });
  const generated = expect.stringMatching(new RegExp(`^${name}-[0-9a-f]{12}$`));
  const apiVersion = 'postgresql.sql.m.crossplane.io/v1alpha1';
  expect(xr.spec.crossplane).toEqual({
    compositionRef: { name: 'dbinstance-sql' },
    compositionRevisionRef: {
      name: expect.stringMatching(/^dbinstance-sql-[0-9a-f]{7}$/),
    },
    compositionUpdatePolicy: 'Automatic',
    resourceRefs: [
      { apiVersion, kind: 'Database', name: generated },
      { apiVersion, kind: 'Grant', name: generated },
      { apiVersion, kind: 'Role', name: generated },
      { apiVersion: 'v1', kind: 'Secret', name: `${name}-connection` },
    ],
  });
  expect(verdicts(xr)).toEqual({
    Ready: 'True Available',
    Synced: 'True ReconcileSuccess',
    Responsive: 'True WatchCircuitClosed',
  });
  // Responsive is left out, since Crossplane often leaves it a generation behind.
  const current = xr.status.conditions.filter(
    c => c.observedGeneration === generation,
  );
  expect(current.map(c => c.type)).toEqual(
    expect.arrayContaining(['Ready', 'Synced']),
  );

  const parts = await objects.parts(xr);
  expect(Object.keys(parts).sort()).toEqual([
    'connection',
    'database',
    'grant',
    'role',
  ]);
  for (const part of Object.values(parts)) {
    expect(part.metadata.ownerReferences).toEqual([controllerOf(xr)]);
    expect(part.metadata.labels).toEqual({ 'crossplane.io/composite': name });
  }
  for (const managed of [parts.role, parts.database, parts.grant]) {
    expect(managed.metadata.finalizers).toEqual([
      'finalizer.managedresource.crossplane.io',
    ]);
    expect(managed.spec.providerConfigRef).toEqual({
      kind: 'ClusterProviderConfig',
      name: 'default',
    });
    expect(verdicts(managed)).toEqual({
      Ready: 'True Available',
      Synced: 'True ReconcileSuccess',
    });
    expect(
      managed.status.conditions.find(c => c.type === 'Ready'),
    ).not.toHaveProperty('observedGeneration');
  }

  const roleSecret = await objects.secret(`${name}-role`);
  expect(roleSecret.type).toBe('connection.crossplane.io/v1alpha1');
  expect(roleSecret.metadata.ownerReferences).toEqual([
    controllerOf(parts.role),
  ]);
  expect(Object.keys(roleSecret.values).sort()).toEqual([
    'endpoint',
    'password',
    'port',
    'username',
  ]);
  expect(parts.connection.type).toBe('Opaque');

  await eventually(() => objects.events(xr)).toEqual(
    expect.arrayContaining([
      'Normal CompositionSelection: Default composition has been selected',
      'Normal SelectComposition: Successfully selected composition: dbinstance-sql',
      `Normal SelectComposition: Selected composition revision: ${xr.spec.crossplane.compositionRevisionRef.name}`,
      'Normal ComposeResources: Composed resource "role" is not yet ready',
    ]),
  );
  await eventually(() => objects.events(parts.role)).toContain(
    'Normal CreatedExternalResource: Successfully requested creation of external resource',
  );
});

test('a nested tree carries the root label, and is gone after a foreground delete', async ({
  objects,
  cluster,
  scratch,
}) => {
  const root = await objects.ready(
    await scratch.example('application', { environment: 'production' }),
  );
  const parts = await objects.parts(root);
  const leaves = await objects.parts(parts.database);

  expect(parts.database.spec).toMatchObject({
    name: 'app',
    flavor: 'medium',
    size: 100,
  });
  expect(parts.bucket.spec).toMatchObject({
    versioning: true,
    tags: { team: 'team-a' },
  });
  expect(parts.config.data).toEqual({
    ENVIRONMENT: 'production',
    LOG_LEVEL: 'info',
    DATABASE_SECRET: leaves.connection.metadata.name,
    BUCKET: parts.bucket.metadata.name,
  });
  expect(leaves.role.metadata).toMatchObject({
    name: expect.stringMatching(
      new RegExp(`^${root.metadata.name}-[0-9a-f]{12}$`),
    ),
    labels: { 'crossplane.io/composite': root.metadata.name },
    ownerReferences: [controllerOf(parts.database)],
  });

  await objects.endGracePeriod(leaves.role, leaves.database);
  await cluster.pause(leaves.grant);
  await cluster.delete(root, { propagationPolicy: 'Foreground' });
  await eventually(
    async () => (await cluster.get(root)).metadata.finalizers,
  ).toEqual(['foregroundDeletion']);
  await objects.gone(leaves.role, leaves.database);
  await objects.until(root, 'Ready', 'False Deleting');

  await cluster.resume(leaves.grant);
  await objects.gone(root, ...Object.values(parts), ...Object.values(leaves));
});

test('edits reach the children, as text, and edits of a child are reverted', async ({
  objects,
  cluster,
  scratch,
}) => {
  const xr = await objects.ready(
    await scratch.example('bucket', { versioning: undefined, tags: undefined }),
  );
  const { settings } = await objects.parts(xr);
  expect(settings.data).toEqual({
    region: 'eu-de',
    versioning: 'false',
    tags: '{}',
  });

  const tags = { 'a: b': '"\n---\nkind: Secret', no: '{{ .observed }} \\ <é>' };
  await cluster.patch(xr, { spec: { tags, versioning: true } });
  await eventually(async () =>
    JSON.parse((await cluster.get(settings)).data.tags),
  ).toEqual(tags);

  await cluster.patch(settings, { data: { versioning: 'false' } });
  await eventually(
    async () => (await cluster.get(settings)).data.versioning,
  ).toBe('true');
});

test('a paused resource is neither reconciled nor deleted', async ({
  objects,
  cluster,
  scratch,
}) => {
  const xr = await objects.ready(await scratch.example('bucket'));
  const { settings } = await objects.parts(xr);

  await cluster.patch(xr, {
    metadata: { annotations: { 'crossplane.io/paused': 'true' } },
    spec: { region: 'eu-nl' },
  });
  const paused = await objects.until(xr, 'Synced', 'False ReconcilePaused');
  expect(verdicts(paused).Ready).toBe('True Available');
  expect((await cluster.get(settings)).data.region).toBe('eu-de');

  await cluster.delete(xr);
  await eventually(async () => {
    const { metadata, status } = await cluster.get(xr);
    return (
      status.conditions.find(c => c.type === 'Synced').observedGeneration ===
      metadata.generation
    );
  }).toBe(true);

  await cluster.resume(xr);
  await objects.gone(xr, settings);
});
