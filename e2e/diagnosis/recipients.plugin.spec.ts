import { CONFIG_MAP, eventually, part, test } from './Workshop';

test('a notification is addressed to the group that owns the namespace', async ({
  workshop,
  plugin,
}) => {
  const { name } = await workshop.build([part(CONFIG_MAP)]);

  await eventually(() =>
    plugin.notifications.filter(({ payload }) => payload.title.includes(name)),
  ).toMatchObject([
    {
      recipients: { type: 'entity', entityRef: ['group:default/team-a'] },
      payload: { title: `Stack ${name} is ready` },
    },
  ]);
});
