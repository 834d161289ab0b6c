import { EVENT, SECRET, XRD } from 'sandbox';
import { StreamMirror, unique } from '../harness';
import {
  addressOf,
  AVAILABLE,
  condition,
  CONFIG_MAP,
  eventually,
  expect,
  FORBIDDEN,
  kinds,
  part,
  SYNCED,
  test,
  unsynced,
} from './Workshop';

test('a Deployment three XRs deep is judged by its own conventions, live', async ({
  workshop,
  scratch,
}) => {
  await scratch.grant(['apps'], ['get', 'list', 'watch']);
  const labels = { app: 'web' };
  const deployment = part(
    { apiVersion: 'apps/v1', kind: 'Deployment' },
    {
      spec: {
        replicas: 2,
        selector: { matchLabels: labels },
        template: {
          metadata: { labels },
          spec: { containers: [{ name: 'web', image: 'web' }] },
        },
      },
    },
  );
  const inner = part(workshop.offer.type, {
    spec: await workshop.composition([deployment]),
  });
  const middle = part(workshop.offer.type, {
    spec: await workshop.composition([inner]),
  });
  const { params, name } = await workshop.build([middle]);

  const nodes = await workshop.untilNodes(params, {
    [name]: { depth: 0, role: 'composite' },
    [middle.metadata.name]: {
      depth: 1,
      resource: { ...params, name: middle.metadata.name },
    },
    [deployment.metadata.name]: {
      depth: 3,
      namespace: 'team-a',
      state: 'pending',
      message: '0 of 2 pods are up to date and ready',
    },
  });
  expect(nodes[deployment.metadata.name].parentId).toBe(
    nodes[inner.metadata.name].id,
  );

  await workshop.report(deployment, [
    condition(
      'Progressing',
      'False',
      'ProgressDeadlineExceeded',
      'web has timed out progressing',
    ),
  ]);
  await workshop.until(params, {
    health: 'degraded',
    cause: {
      object: { kind: 'Deployment' },
      detail: 'web has timed out progressing',
    },
  });
  await workshop.report(deployment, {
    conditions: [],
    observedGeneration: 1,
    replicas: 2,
    updatedReplicas: 2,
    readyReplicas: 2,
    availableReplicas: 2,
  });
  await workshop.until(params, {
    health: 'ready',
    progress: { ready: 3, total: 3 },
  });
});

test('objects of other controllers are judged by theirs', async ({
  workshop,
}) => {
  const reports = [
    [
      kinds.ack,
      [condition('ACK.Terminal', 'True', 'Terminal', 'InvalidParameterValue')],
      'error',
    ],
    [kinds.ack, [condition('ACK.ResourceSynced', 'True', 'Synced')], 'ready'],
    [
      kinds.azure,
      [
        condition('Ready', 'False', 'Reconciling', 'In progress', {
          severity: 'Info',
        }),
      ],
      'pending',
    ],
    [
      kinds.azure,
      [
        condition('Ready', 'False', 'SkuNotAvailable', 'No such SKU', {
          severity: 'Error',
        }),
      ],
      'error',
    ],
    [
      kinds.google,
      [condition('Ready', 'False', 'UpdateFailed', 'Update call failed')],
      'error',
    ],
    [kinds.operator, [condition('Ready', 'True', 'ClusterIsReady')], 'ready'],
    [kinds.managed, [AVAILABLE, SYNCED], 'ready'],
  ].map(([type, conditions, state]) => ({
    object: part(type, { spec: {} }),
    conditions,
    state,
  }));
  const { params } = await workshop.build(reports.map(({ object }) => object));
  for (const { object, conditions } of reports)
    await workshop.report(object, conditions);

  await workshop.untilNodes(
    params,
    Object.fromEntries(
      reports.map(({ object, conditions, state }) => [
        object.metadata.name,
        { state, conditions: conditions.map(({ type }) => ({ type })) },
      ]),
    ),
  );
});

test('a child that the portal may not read says so', async ({ workshop }) => {
  const child = part(FORBIDDEN, { spec: {} });
  const { params } = await workshop.build([child]);
  await workshop.untilNodes(params, {
    [child.metadata.name]: {
      state: 'unreadable',
      message: expect.stringContaining(
        'may not list vaults.test-forbidden.example.org',
      ),
    },
  });
  await workshop.until(params, { incomplete: true });
  expect((await workshop.team.previewDeletion({ params })).warnings).toEqual([
    expect.stringContaining(`Vault ${child.metadata.name} could not be read`),
  ]);
  expect((await workshop.team.listEvents({ params })).warnings).toEqual([
    expect.stringContaining(child.metadata.name),
  ]);
});

test('a wrapped object shows its kind, name and state, and no Secret shows its data', async ({
  workshop,
}) => {
  const value = Buffer.from(unique('value')).toString('base64');
  const job = {
    apiVersion: 'batch/v1',
    kind: 'Job',
    metadata: { name: 'migrate', namespace: 'shop' },
  };
  const wrapper = part(kinds.object, {
    spec: { forProvider: { manifest: job } },
  });
  const wrappedSecret = part(kinds.object, {
    spec: {
      forProvider: {
        manifest: {
          ...SECRET,
          metadata: { name: 'login' },
          data: { word: value },
        },
      },
    },
  });
  const secret = part(
    SECRET,
    { data: { word: value } },
    { annotations: { 'example.org/copy': value } },
  );
  const { params } = await workshop.build([wrapper, wrappedSecret, secret]);
  await workshop.report(wrapper, {
    conditions: [AVAILABLE, SYNCED],
    atProvider: {
      manifest: {
        ...job,
        status: {
          conditions: [
            condition(
              'Failed',
              'True',
              'BackoffLimitExceeded',
              'It failed 6 times',
            ),
          ],
        },
      },
    },
  });
  await workshop.report(wrappedSecret, [unsynced(`cannot apply ${value}`)]);

  const nodes = await workshop.untilNodes(params, {
    [wrapper.metadata.name]: {
      state: 'error',
      message: 'It failed 6 times',
      wrapped: {
        kind: 'Job',
        name: 'migrate',
        namespace: 'shop',
        state: 'error',
      },
    },
    [wrappedSecret.metadata.name]: {
      message: 'cannot apply [redacted]',
      wrapped: { kind: 'Secret', state: 'missing' },
    },
    [secret.metadata.name]: { kind: 'Secret', state: 'ready' },
  });
  for (const { metadata } of [wrappedSecret, secret]) {
    const shown = await workshop.team.getTreeObject({
      params: { ...params, uid: nodes[metadata.name].uid },
    });
    expect(shown.manifest.metadata).toMatchObject({ name: metadata.name });
    expect(JSON.stringify([shown, nodes])).not.toContain(value);
  }
});

test('drift marks only real differences', async ({ workshop }) => {
  const child = part(
    kinds.managed,
    {
      spec: {
        managementPolicies: ['Observe', 'Update'],
        forProvider: {
          class: 'small',
          port: 5432,
          zones: ['a', 'b'],
          skipSnapshot: true,
        },
      },
    },
    { annotations: { 'crossplane.io/external-name': 'db-7' } },
  );
  const { params } = await workshop.build([child]);
  await workshop.report(child, {
    conditions: [AVAILABLE, SYNCED],
    atProvider: {
      class: 'large',
      port: '5432',
      zones: ['b', 'a'],
      arn: 'arn:db-7',
    },
  });
  const nodes = await workshop.untilNodes(params, {
    [child.metadata.name]: { state: 'ready', role: 'managed' },
  });

  const { managed } = await workshop.team.getTreeObject({
    params: { ...params, uid: nodes[child.metadata.name].uid },
  });
  expect(managed).toMatchObject({
    externalName: 'db-7',
    managementPolicies: ['Observe', 'Update'],
  });
  expect(managed.fields.map(({ path }) => path.join())).toEqual([
    'arn',
    'class',
    'port',
    'skipSnapshot',
    'zones',
  ]);
  expect(managed.fields.filter(field => field.drifted)).toEqual([
    { path: ['class'], desired: 'small', observed: 'large', drifted: true },
  ]);

  const other = await workshop.build([part(CONFIG_MAP)]);
  await expect(
    workshop.team.getTreeObject({
      params: { ...other.params, uid: nodes[child.metadata.name].uid },
    }),
  ).rejects.toMatchObject({ status: 404 });
});

test('the events of the whole tree are on one timeline, without passwords', async ({
  workshop,
  cluster,
  scratch,
}) => {
  const [own, childs] = [unique('password'), unique('password')];
  const child = part(
    kinds.managed,
    { spec: { forProvider: { masterPassword: childs } } },
    { ready: false },
  );
  const { params, name } = await workshop.build([child], {
    adminPassword: own,
  });
  const { metadata } = await cluster.until(child, 'there', () => true);
  const message = `create failed: neither ${own} nor ${childs} is strong enough`;
  await workshop.report(child, [unsynced(message)]);
  await scratch.create({
    ...EVENT,
    metadata: { name: unique('event'), namespace: 'team-a' },
    involvedObject: {
      ...kinds.managed,
      name: metadata.name,
      namespace: 'team-a',
      uid: metadata.uid,
    },
    type: 'Warning',
    reason: 'CannotCreateExternalResource',
    message,
    count: 3,
    lastTimestamp: '2099-01-01T00:00:00Z',
  });

  const shown =
    'create failed: neither [redacted] nor [redacted] is strong enough';
  await workshop.until(params, { cause: { detail: shown } });
  await eventually(async () =>
    (await workshop.team.listEvents({ params })).items.slice(0, 2),
  ).toMatchObject([
    {
      object: { name: metadata.name },
      type: 'Warning',
      count: 3,
      message: shown,
    },
    { object: { name } },
  ]);
});

test('an open page hears of a change deep in the tree', async ({
  workshop,
}) => {
  const child = part(kinds.operator, { spec: {} });
  const { params, name } = await workshop.build([child]);
  await workshop.until(params, { health: 'ready', progress: { ready: 1 } });
  const stream = new StreamMirror(workshop.team, {
    name,
    detail: Object.values(params).join('/'),
  });
  try {
    await eventually(() => stream.named(name)).toBeDefined();
    const heard = stream.events.length;
    await workshop.report(child, [condition('Ready', 'False', 'Upgrading')]);
    await eventually(() => stream.events.slice(heard)).toContainEqual({
      event: 'detail',
      data: { ...params, part: 'tree' },
    });
  } finally {
    stream.close();
  }
});

test('a resource shows its XRD’s printer columns', async ({
  workshop,
  scratch,
}) => {
  const versions = [
    {
      name: 'v1alpha1',
      served: true,
      referenceable: true,
      schema: {
        openAPIV3Schema: {
          type: 'object',
          properties: {
            spec: {
              type: 'object',
              properties: { password: { type: 'string' } },
            },
          },
        },
      },
      additionalPrinterColumns: [
        {
          name: 'WHY',
          type: 'string',
          jsonPath: ".status.conditions[?(@.type=='Ready')].reason",
        },
        { name: 'PASSWORD', type: 'string', jsonPath: '.spec.password' },
      ],
    },
  ];
  const offer = await scratch.offer({ xrd: { versions } });
  const xr = await scratch.create({
    ...offer.type,
    metadata: { name: unique('widget'), namespace: 'team-a' },
    spec: { password: 'hunter22' },
  });
  await workshop.until(addressOf(offer.name, xr), {
    columns: [
      { name: 'WHY', value: 'Available' },
      { name: 'PASSWORD', value: '[redacted]' },
    ],
  });
});

test('an XRD that Crossplane cannot establish is listed with the problem from its events', async ({
  workshop,
  scratch,
}) => {
  const group = `${unique('broken')}.example.org`;
  const schema = {
    openAPIV3Schema: {
      type: 'object',
      properties: {
        spec: { type: 'object', properties: { size: { type: 'whole' } } },
      },
    },
  };
  await scratch.create({
    ...XRD,
    metadata: { name: `gadgets.${group}` },
    spec: {
      group,
      names: { kind: 'Gadget', plural: 'gadgets' },
      versions: [{ name: 'v1', served: true, referenceable: true, schema }],
    },
  });
  await eventually(
    async () =>
      (await workshop.team.listOfferings({ query: {} })).items.find(
        item => item.group === group,
      )?.problem ?? '',
  ).toMatch(/has not established its XRD\..*whole/s);
});
