import { unique } from '../harness';
import {
  AVAILABLE,
  CONFIG_MAP,
  eventually,
  expect,
  kinds,
  part,
  SYNCED,
  test,
  unsynced,
} from './Workshop';

/** Oldest first. */
async function inbox(portal, user, name) {
  const response = await portal.fetch(
    user,
    `/api/notifications/notifications?search=${name}&limit=100`,
  );
  const { notifications } = await response.json();
  return notifications.reverse();
}

// Backstage folds a repeat into the first, and marks that as updated.
const titlesIn = async (...where) =>
  (await inbox(...where)).map(
    ({ payload, updated }) => `${payload.title}${updated ? ' (repeated)' : ''}`,
  );

test('owners hear once that a resource is ready, fails and recovers', async ({
  workshop,
  portal,
  state,
}) => {
  const password = unique('password');
  const child = part(kinds.managed, { spec: {} });
  const nested = part(workshop.offer.type, {
    spec: await workshop.composition([child]),
  });
  const { params, name } = await workshop.build([nested], {
    adminPassword: password,
  });
  const titles = () => titlesIn(portal, 'team-a-dev', name);
  await eventually(titles).toEqual([`Stack ${name} is ready`]);

  const failedAt = Date.now();
  await workshop.report(child, [
    AVAILABLE,
    unsynced(`update failed: access denied with ${password}`),
  ]);
  await eventually(titles).toEqual([
    `Stack ${name} is ready`,
    `Stack ${name} is degraded`,
  ]);
  const { since } = (await workshop.team.getResource({ params })).progress;
  expect(Date.parse(since)).toBeGreaterThanOrEqual(failedAt);
  await workshop.report(child, [
    AVAILABLE,
    unsynced('update failed: access is still denied'),
  ]);
  await workshop.until(params, {
    cause: { detail: 'update failed: access is still denied' },
    progress: { since },
  });

  await workshop.report(child, [AVAILABLE, SYNCED]);
  await eventually(titles).toEqual([
    `Stack ${name} is ready`,
    `Stack ${name} is degraded`,
    `Stack ${name} has recovered and is ready`,
  ]);
  const received = await inbox(portal, 'team-a-dev', name);
  expect(received[1].payload).toMatchObject({
    description:
      'It is in team-a on the cluster local. A composed object reports an error. The platform team needs to act.',
    severity: 'high',
    link: `${state.appUrl}/infrastructure/resources/${Object.values(params).join('/')}`,
  });
  expect(JSON.stringify(received)).not.toContain(password);
  expect(await titlesIn(portal, 'team-b-dev', name)).toEqual([]);
  expect(await titlesIn(portal, 'team-a-dev', nested.metadata.name)).toEqual(
    [],
  );
});

test('two replicas on PostgreSQL notify once, and neither an install nor a restart floods', async ({
  workshop,
  extraBackend,
  state,
}) => {
  test.skip(!state.postgres, 'This cluster comes without a PostgreSQL server');
  test.setTimeout(900_000);
  const child = part(kinds.managed, { spec: {} });
  const old = await workshop.build([child]);
  await workshop.until(old.params, { health: 'ready' });

  const { host, port, user, password } = state.postgres;
  const database = {
    client: 'pg',
    prefix: `${unique('replicas').replace('-', '_')}_`,
    connection: { host, port, user, password },
    knexConfig: { pool: { min: 0, max: 2 } },
  };
  const config = [
    {
      backend: { database },
      crossplanePortal: { notifications: { settleSeconds: 1 } },
    },
  ];
  const replicas = [];
  try {
    replicas.push(await extraBackend({ config }));
    replicas.push(await extraBackend({ config }));
    const titles = name => titlesIn(replicas[1].portal, 'team-a-dev', name);

    const fresh = await workshop.build([part(CONFIG_MAP)]);
    await eventually(() => titles(fresh.name)).toEqual([
      `Stack ${fresh.name} is ready`,
    ]);

    await replicas[0].program.restart();
    await replicas[0].ready();
    await workshop.report(child, [
      AVAILABLE,
      unsynced('update failed: quota exceeded'),
    ]);
    for (const { portal } of replicas)
      await workshop.until(
        old.params,
        { health: 'degraded' },
        portal.as('team-a-dev'),
      );
    await eventually(() => titles(old.name)).toEqual([
      `Stack ${old.name} is degraded`,
    ]);

    // By the time of this one, any repeat of the others would have come.
    await workshop.report(child, [AVAILABLE, SYNCED]);
    await eventually(() => titles(old.name)).toEqual([
      `Stack ${old.name} is degraded`,
      `Stack ${old.name} has recovered and is ready`,
    ]);
    expect(await titles(fresh.name)).toEqual([`Stack ${fresh.name} is ready`]);
  } finally {
    await Promise.all(replicas.map(({ program }) => program.stop()));
  }
});
