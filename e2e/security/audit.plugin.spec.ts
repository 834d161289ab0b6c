import { resourceKey } from '@crossplane-portal/plugin-crossplane-portal-common';
import { refTo } from 'sandbox';
import { expect, plantedPassword, unique } from '../harness';
import { statusOf, test, widgetWithSecret } from './widgets';

const by = (user: string) => ({
  actorId: `user:default/${user}`,
  actor: `user:default/${user}`,
});

test('a create, an edit and a delete are recorded with who, what and the outcome', async ({
  portal,
  cluster,
  plugin,
  widgets,
}) => {
  const client = portal.as('team-a-dev');
  const params = {
    cluster: 'local',
    offering: widgets.name,
    namespace: 'team-a',
    name: unique('audited'),
  };
  const body = { ...params, spec: { size: 1, password: plantedPassword() } };
  await client.createResource({ body, query: { dryRun: true } });
  const created = await client.createResource({ body });
  expect(await statusOf(client.createResource({ body }))).toBe(409);
  const { uid, spec: base, requestedBy } = await client.getResource({ params });
  const edited = await client.updateResource({
    params,
    body: { uid, base, spec: { ...base, password: plantedPassword() } },
  });
  const { annotations } = (
    await cluster.get(refTo(widgets.type, params.name, 'team-a'))
  ).metadata;
  const deleted = await client.deleteResource({ params });

  expect([
    requestedBy,
    annotations?.['crossplane-portal.io/requested-by'],
  ]).toEqual(Array(2).fill('user:default/team-a-dev'));
  const subject = { ...by('team-a-dev'), ...params };
  const made = ({ change }) => ({
    status: 'succeeded',
    ...subject,
    uid,
    change: change.id,
  });
  await expect
    .poll(() => plugin.auditEvents(params.name))
    .toEqual([
      { event: 'create-resource', ...made(created) },
      { event: 'create-resource', status: 'failed', ...subject },
      {
        event: 'update-resource',
        ...made(edited),
        fields: ['password'],
      },
      { event: 'delete-resource', ...made(deleted) },
    ]);
});

test('a reveal and every refusal are recorded, and cannot be dressed up', async ({
  portal,
  cluster,
  plugin,
  widgets,
}) => {
  const { params, secret } = await widgetWithSecret(
    cluster,
    widgets,
    'team-a',
    { password: plantedPassword() },
  );
  const path = `/resources/${resourceKey(params)}`;
  const reveal = { method: 'POST', body: { secret } };
  const calls = [
    ['team-a-dev', '/connection/reveal', reveal, 200, 'reveal-connection'],
    ['team-b-dev', '/connection/reveal', reveal, 403, 'reveal-connection'],
    [
      'team-a-dev',
      '/connection/reveal?dryRun=true',
      reveal,
      400,
      'reveal-connection',
    ],
    ['team-b-dev', '', {}, 403, 'get-resource'],
    [
      'platform-viewer',
      '?dryRun=true',
      { method: 'PATCH', body: { uid: '', base: {}, spec: {} } },
      403,
      'update-resource',
    ],
    [
      'team-a-dev',
      '',
      { method: 'PATCH', body: { spec: { a: 'x'.repeat(1_100_000) } } },
      413,
      'update-resource',
    ],
    [
      'team-a-dev',
      '',
      { method: 'PATCH', body: `{"password": ${plantedPassword()}}` },
      400,
      'update-resource',
    ],
  ] as const;
  for (const [user, suffix, options, status] of calls)
    expect((await portal.api(user, path + suffix, options)).status).toBe(
      status,
    );
  await portal.api('team-a-dev', path, {
    method: 'DELETE',
    body: { dryRun: true },
  });

  const events = () => plugin.auditEvents(params.name);
  await expect.poll(events).toMatchObject([
    ...calls.map(([user, , , status, event]) => ({
      event,
      status: status === 200 ? 'succeeded' : 'failed',
      ...by(user),
      ...params,
    })),
    { event: 'delete-resource', status: 'succeeded' },
  ]);
  expect(events()[0].secret).toBe(secret);
  expect(events().at(-1)).not.toHaveProperty('dryRun');
});
