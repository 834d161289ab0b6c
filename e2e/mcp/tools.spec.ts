import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { refTo } from 'sandbox';
import { Caller, expect, Portal, test, unique } from '../harness';

const DB = { cluster: 'local', offering: 'dbinstances.database.example.org' };
const TYPE = {
  apiVersion: 'database.example.org/v1alpha1',
  kind: 'DbInstance',
};

async function connect(portal: Portal, caller: Caller) {
  const client = new Client({ name: 'test', version: '1' });
  const headers = { authorization: `Bearer ${await portal.token(caller)}` };
  await client.connect(
    new StreamableHTTPClientTransport(
      new URL(`${portal.url}/api/mcp-actions/v1`),
      { requestInit: { headers } },
    ),
  );
  async function call(tool: string, input: Record<string, unknown> = {}) {
    const { content, isError } = await client.callTool({
      name: `crossplane-portal.${tool}`,
      arguments: input,
    });
    const [{ text }] = content;
    return isError
      ? { error: text }
      : JSON.parse(text.replace(/^```json|```$/g, ''));
  }
  return { client, call };
}

test('an MCP client lists, validates, creates and explains, under the same rules', async ({
  portal,
  cluster,
  scratch,
}) => {
  const { client, call } = await connect(portal, 'team-a-dev');
  const { tools } = await client.listTools();
  const writing = tools.filter(tool => !tool.annotations?.readOnlyHint);
  expect(
    tools.map(({ name }) => name.replace('crossplane-portal.', '')).sort(),
  ).toEqual([
    'create-resource',
    'delete-resource',
    'edit-resource',
    'explain-resource',
    'get-change',
    'get-history',
    'get-offering',
    'list-offerings',
    'list-resources',
    'preview-action',
    'preview-delete',
    'preview-edit',
    'run-action',
    'validate-resource',
    'wait-for-resource',
  ]);
  expect(writing).toMatchObject([
    { inputSchema: { required: ['cluster', 'offering', 'name', 'spec'] } },
    { inputSchema: { required: ['cluster', 'offering', 'name', 'previewId'] } },
    {
      inputSchema: {
        required: expect.arrayContaining(['action', 'previewId']),
      },
    },
    {
      name: 'crossplane-portal.delete-resource',
      annotations: { destructiveHint: true },
      inputSchema: { required: ['cluster', 'offering', 'name', 'previewId'] },
    },
  ]);

  expect((await call('list-offerings')).offerings).toContainEqual(
    expect.objectContaining({ ...DB, canCreate: true }),
  );
  expect(await call('get-offering', DB)).toMatchObject({
    schema: { properties: { size: { maximum: 500 } } },
    namespaces: expect.arrayContaining(['team-a']),
  });

  const address = { ...DB, namespace: 'team-a', name: unique('mcp') };
  const ref = scratch.track(refTo(TYPE, address.name, 'team-a'));
  const request = { ...address, spec: { name: 'orders', team: 'team-a' } };
  const tooBig = { ...request, spec: { ...request.spec, size: 600 } };
  expect(await call('validate-resource', tooBig)).toMatchObject({
    valid: false,
    errors: [{ field: 'spec.size' }],
  });
  expect((await call('create-resource', tooBig)).error).toContain('spec.size');
  expect(await call('validate-resource', request)).toMatchObject({
    valid: true,
    defaultedSpec: { size: 40 },
  });
  expect(await cluster.find(ref)).toBeUndefined();

  const other = await connect(portal, 'team-b-dev');
  expect((await other.call('create-resource', request)).error).toContain(
    'NotAllowedError',
  );
  expect((await other.call('validate-resource', request)).error).toContain(
    'NotAllowedError',
  );

  const created = await call('create-resource', {
    ...request,
    requestId: 'once',
  });
  expect(created).toMatchObject({
    ...address,
    owner: 'group:default/team-a',
    url: expect.stringContaining(address.name),
  });
  expect(
    (await call('create-resource', { ...request, requestId: 'once' }))
      .entityRef,
  ).toBe(created.entityRef);
  expect((await call('create-resource', request)).error).toContain(
    'already exists',
  );
  const { metadata } = await cluster.untilReady(ref);
  expect(metadata.annotations?.['crossplane-portal.io/requested-by']).toBe(
    'user:default/team-a-dev',
  );

  await expect
    .poll(async () => (await call('explain-resource', address)).health)
    .toBe('ready');
  const explained = await call('explain-resource', address);
  expect(explained.connectionSecrets).toContain(`${address.name}-connection`);
  const { password } = await cluster.secret(
    `${address.name}-connection`,
    'team-a',
  );
  expect(JSON.stringify(explained)).not.toContain(password);

  expect(
    (await other.call('list-resources', { q: address.name })).resources,
  ).toMatchObject([address]);
  expect(
    (await other.call('list-resources', { q: address.name, mine: true }))
      .resources,
  ).toEqual([]);
  expect((await other.call('explain-resource', address)).error).toContain(
    'NotAllowedError',
  );
  const service = await connect(portal, 'service');
  expect((await service.call('explain-resource', address)).error).toContain(
    'NotAllowedError',
  );
  await Promise.all(
    [client, other.client, service.client].map(open => open.close()),
  );
});

test('explain-resource says why a resource is stuck', async ({
  portal,
  scratch,
}) => {
  const { metadata } = await scratch.example('dbinstance', {
    crossplane: { compositionRef: { name: 'no-such-composition' } },
  });
  const { client, call } = await connect(portal, 'team-a-dev');
  await expect
    .poll(() =>
      call('explain-resource', {
        ...DB,
        namespace: 'team-a',
        name: metadata.name,
      }),
    )
    .toMatchObject({
      health: 'failing',
      cause: { message: expect.stringMatching(/composition/i) },
      gaps: [],
    });
  await client.close();
});

test('an MCP client edits only what it has previewed, and follows an approval that it cannot give', async ({
  portal,
  cluster,
  scratch,
}) => {
  const database = await scratch.example('dbinstance', { flavor: 'medium' });
  await cluster.untilReady(database);
  const address = { ...DB, namespace: 'team-a', name: database.metadata.name };
  const { client, call } = await connect(portal, 'team-a-dev');
  const edit = { ...address, spec: { size: 250 }, reason: 'It is full' };
  const previewed = await call('preview-edit', edit);
  expect(previewed).toMatchObject({
    diff: [{ path: ['spec', 'size'], before: 50, after: 250 }],
    cost: { before: 65, after: 85 },
    policies: [{ effect: 'approve', approvers: ['group:default/platform'] }],
  });

  const { previewId } = previewed;
  const other = { ...edit, spec: { size: 60 }, previewId };
  expect((await call('edit-resource', other)).error).toContain(
    'not the one that was previewed',
  );
  const { change } = await call('edit-resource', { ...edit, previewId });
  expect(change.state).toBe('awaiting-approval');
  expect((await cluster.get(database)).spec.size).toBe(50);

  const params = { id: change.id };
  await portal.as('platform-admin').approveChange({ params, body: {} });
  expect(await call('get-change', params)).toMatchObject({
    state: 'applied',
    url: change.url,
    decisions: [{ by: 'user:default/platform-admin' }],
  });
  expect((await call('get-history', address)).changes).toMatchObject([
    { id: change.id, reason: 'It is full' },
    { action: 'create', origin: 'cluster' },
  ]);
  await client.close();
});

test('an MCP client finds an action, and runs it only as it has previewed it', async ({
  portal,
  cluster,
  scratch,
}) => {
  const database = await scratch.example('dbinstance');
  await cluster.untilReady(database);
  const address = { ...DB, namespace: 'team-a', name: database.metadata.name };
  const { client, call } = await connect(portal, 'team-a-dev');
  expect((await call('explain-resource', address)).actions).toMatchObject([
    { name: 'rotate-password' },
    { name: 'add-storage', inputs: { properties: { amount: {} } } },
    { request: { spec: { database: address.name } } },
  ]);

  const grow = { ...address, action: 'add-storage', inputs: { amount: 10 } };
  const { previewId, cost } = await call('preview-action', grow);
  expect(cost).toMatchObject({ before: 20, after: 21 });
  const other = { ...grow, inputs: { amount: 20 }, previewId };
  expect((await call('run-action', other)).error).toContain('not the one');
  const { change } = await call('run-action', { ...grow, previewId });
  expect(change.state).toBe('applied');
  // A repeat would add as much again.
  expect((await call('run-action', { ...grow, previewId })).error).toContain(
    'not the one',
  );
  expect((await cluster.get(database)).spec.size).toBe(60);

  // Its value is the time, which has moved on since the preview.
  const rotate = { ...address, action: 'rotate-password' };
  const previewed = await call('preview-action', rotate);
  await new Promise(resolve => setTimeout(resolve, 1100));
  expect(
    await call('run-action', { ...rotate, previewId: previewed.previewId }),
  ).toMatchObject({ change: { state: 'applied' } });
  await client.close();
});
