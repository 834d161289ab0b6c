import { dirname } from 'node:path';
import {
  hideSecrets,
  REDACTED,
  resourceKey,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import { EVENT, KubeObject, refTo, SECRET, waitFor } from 'sandbox';
import { Caller, expect, plantedPassword, unique } from '../harness';
import { capture } from '../harness/leaks';
import { pathOf, ROUTES } from './routeTable';
import { childOf, MANAGED, secretOf, test, untilListed } from './widgets';

const base64 = (text: string) => Buffer.from(text).toString('base64');
const wrapping = (password: string) => ({
  ...SECRET,
  data: { login: base64(password) },
});

// This puts the passwords in harm's way. The search that judges it runs after the last test of the run.
test('passwords in a Secret, a spec and a wrapped Secret pass through every part of the portal', async ({
  portal,
  cluster,
  state,
  widgets,
}) => {
  test.slow();
  const keep = (name: string, text: string) =>
    capture(dirname(state.binDir), name, text);
  async function call(
    caller: Caller,
    path: string,
    method = 'GET',
    body?: unknown,
  ) {
    const headers = { accept: 'application/json, text/event-stream' };
    const reply = await portal.fetch(caller, path, { method, body, headers });
    const text = await reply.text();
    keep(
      'replies.log',
      `${caller} ${method} ${path} ${JSON.stringify([...reply.headers])} ${text}\n`,
    );
    return { status: reply.status, text };
  }
  const api = (caller: Caller, path: string, method?: string, body?: unknown) =>
    call(caller, `/api/crossplane-portal/v1${path}`, method, body);
  const until = (what: string, path: string, wanted: string) =>
    waitFor(what, async () => {
      const { text } = await call('team-a-dev', path);
      return text.includes(wanted) && JSON.parse(text);
    });

  const [connection, field, wrapped, wrappedBelow] = [
    'connection',
    'field',
    'wrapped',
    'wrapped-below',
  ].map(plantedPassword);
  const name = unique('planted');
  const params = {
    cluster: 'local',
    offering: widgets.name,
    namespace: 'team-a',
    name,
  };
  const path = `/resources/${resourceKey(params)}`;
  const closer = new AbortController();
  const stream = await portal.api(
    'platform-admin',
    `/stream?detail=${resourceKey(params)}`,
    { signal: closer.signal },
  );
  let streamed = '';
  stream
    .body!.pipeThrough(new TextDecoderStream())
    .pipeTo(new WritableStream({ write: text => void (streamed += text) }))
    .catch(() => {});

  // Requested through a template, as its form field would. With no Composition it fails, and its references are left to us.
  const spec = {
    password: field,
    manifest: wrapping(wrapped),
    crossplane: { compositionSelector: { matchLabels: { none: name } } },
  };
  const request = {
    ...params,
    spec,
    secretInputs: [
      { path: ['spec', 'licenseSecretName'], value: plantedPassword('input') },
    ],
  };
  const { schema } = await portal.as('team-a-dev').getOffering({ params });
  const hidden = hideSecrets(request, schema, 'resource');
  const filter = `kind=template,metadata.annotations.crossplane-portal.io/offering=local/${widgets.name}`;
  const [template] = await until(
    'the template',
    `/api/catalog/entities?filter=${filter}`,
    widgets.name,
  );
  const started = await call('team-a-dev', '/api/scaffolder/v2/tasks', 'POST', {
    templateRef: `template:default/${template.metadata.name}`,
    values: { resource: hidden.request },
    secrets: hidden.secrets,
  });
  const task = `/api/scaffolder/v2/tasks/${JSON.parse(started.text).id}`;
  await until('the task to complete', task, '"status":"completed"');
  await call('team-b-dev', `${task}/events`);
  const xr = await cluster.get(refTo(widgets.type, name, 'team-a'));
  expect(xr.spec).toMatchObject(spec);

  // A provider that quotes what it was given, and kubectl's copy of the spec.
  const lastApplied = {
    'kubectl.kubernetes.io/last-applied-configuration': JSON.stringify({
      spec,
    }),
  };
  const message = `refused ${field}, ${wrapped}, ${base64(wrappedBelow)} and postgres://app:${connection}@db/shop`;
  const child = await cluster.create(
    childOf(xr, MANAGED, name, {
      spec: { forProvider: { manifest: wrapping(wrappedBelow), note: field } },
      status: {
        atProvider: { manifest: wrapping(`${wrappedBelow}-old`) },
        conditions: [
          {
            type: 'Synced',
            status: 'False',
            reason: 'ReconcileError',
            message,
          },
        ],
      },
    }),
  );
  const warn = (
    { apiVersion, kind, metadata: { uid, namespace } }: KubeObject,
    text: string,
  ) =>
    cluster.create({
      ...EVENT,
      metadata: { name: unique(name), namespace },
      involvedObject: { apiVersion, kind, name, namespace, uid },
      type: 'Warning',
      reason: 'Quoted',
      message: text,
    });
  await warn(child, message);
  await warn(xr, `refused ${field} and ${base64(wrapped)}`);
  await cluster.create(secretOf(xr, name, { password: connection }));
  await cluster.patch(xr, {
    metadata: { annotations: lastApplied },
    spec: {
      crossplane: {
        resourceRefs: [MANAGED, SECRET].map(type => ({ ...type, name })),
      },
    },
  });

  const client = portal.as('team-a-dev');
  await until(
    'the quoting child',
    `/api/crossplane-portal/v1${path}/tree`,
    `refused ${REDACTED}`,
  );
  await until(
    'its events',
    `/api/crossplane-portal/v1${path}/events`,
    `refused ${REDACTED}`,
  );
  expect(
    (await client.revealConnection({ params, body: { secret: name } })).data,
  ).toEqual({ password: connection });
  const { entityRef } = await untilListed(portal, params);
  await until(
    'the entity',
    `/api/catalog/entities/by-name/${entityRef.replace(':', '/')}`,
    'failing',
  );
  await until('a notification', `/api/notifications?search=${name}`, `"title"`);

  const reads = Object.keys(ROUTES).filter(
    route => ROUTES[route].method === 'GET' && route !== 'stream',
  );
  for (const caller of [
    'team-a-dev',
    'team-b-dev',
    'platform-viewer',
    'platform-admin',
    'service',
  ]) {
    for (const route of reads)
      await api(caller, pathOf(route, { params, xr, secret: name }));
  }
  expect(
    (await api('platform-admin', `${path}/tree/${child.metadata.uid}`)).status,
  ).toBe(200);

  const { uid, spec: base } = await client.getResource({ params });
  const bad = [
    `${field}!`,
    `${field} x`,
    field.repeat(5),
    [field],
    { nested: field },
  ];
  for (const query of ['?dryRun=true', '']) {
    for (const password of [...bad, `${field}-2`]) {
      const created = await api('team-a-dev', `/resources${query}`, 'POST', {
        ...params,
        name: unique('copy'),
        spec: { ...spec, password },
      });
      const edited = await api('team-a-dev', path + query, 'PATCH', {
        uid,
        base,
        spec: {
          ...base,
          ...(bad.includes(password) ? { password } : { size: 1 }),
        },
      });
      expect([created.status, edited.status]).toEqual(
        bad.includes(password) ? [422, 422] : [query ? 200 : 201, 200],
      );
    }
    for (const body of [
      request,
      { ...request, spec: field },
      `{"spec": ${field}`,
    ])
      expect(
        (await api('team-a-dev', `/resources${query}`, 'POST', body)).status,
      ).toBeGreaterThanOrEqual(400);
  }
  for (const [tool, input] of [
    ['explain-resource', params],
    ['list-resources', {}],
    ['validate-resource', { ...params, name: unique('copy'), spec }],
    ['create-resource', { ...params, spec: { password: bad[0] } }],
  ] as const) {
    const rpc = {
      jsonrpc: '2.0',
      id: 1,
      method: 'tools/call',
      params: { name: `crossplane-portal.${tool}`, arguments: input },
    };
    const { text } = await call(
      'team-a-dev',
      '/api/mcp-actions/v1',
      'POST',
      rpc,
    );
    expect(text, tool).toContain(
      tool === 'create-resource' ? 'spec.password' : 'idget',
    );
  }

  expect((await api('team-a-dev', path, 'DELETE')).status).toBe(200);
  await expect.poll(() => streamed).toContain('"part":"connection"');
  closer.abort();
  keep('stream.log', streamed);
});
