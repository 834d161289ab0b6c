import { annotations } from '@crossplane-portal/plugin-crossplane-portal-common';
import { expect, test } from '../harness';
import { addressOf } from '../ui/pages';

test('an admin asks the owners of an expired resource, and snoozes it', async ({
  portal,
  plugin,
  scratch,
  cluster,
}) => {
  const bucket = await scratch.example('bucket');
  const { name, uid } = bucket.metadata;
  const params = addressOf(bucket);
  const admin = portal.as('platform-admin');
  const listed = async (user = 'platform-admin') =>
    (await portal.as(user).listRetirable()).items.find(
      item => item.uid === uid,
    );
  await expect(
    admin.notifyOfRetirement({ params, body: {} }),
  ).rejects.toMatchObject({
    status: 409,
    message: `No reason to retire ${name} is known now.`,
  });

  await cluster.patch(bucket, {
    metadata: { annotations: { [annotations.expiresAt]: '2020-01-31' } },
  });
  await expect
    .poll(listed)
    .toMatchObject({ allowed: { notify: true, delete: true } });
  expect((await listed('platform-viewer')).allowed).toEqual({
    notify: false,
    delete: false,
  });
  await expect(
    admin.snoozeRetirement({ params, body: { uid: 'a-namesake', days: 1 } }),
  ).rejects.toMatchObject({ status: 409 });

  const { notifiedAt } = await admin.notifyOfRetirement({
    params,
    body: { uid },
  });
  expect(
    plugin.notifications.filter(
      ({ payload }) =>
        payload.topic === 'retirement' && payload.title.includes(name),
    ),
  ).toMatchObject([
    {
      recipients: { entityRef: ['group:default/team-a'] },
      payload: {
        title: `Do you still need Storage bucket ${name}?`,
        description: expect.stringMatching(
          /^platform-admin asks .* past its expiry date/,
        ),
      },
    },
  ]);

  const { snoozedUntil } = await admin.snoozeRetirement({
    params,
    body: { uid, days: 30 },
  });
  expect(Math.round((Date.parse(snoozedUntil) - Date.now()) / 86_400_000)).toBe(
    30,
  );
  expect(await listed()).toMatchObject({ snoozedUntil, notifiedAt });
  expect(await admin.snoozeRetirement({ params, body: { days: 0 } })).toEqual({
    notifiedAt,
  });
});
