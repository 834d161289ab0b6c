import { PortalClient } from '@crossplane-portal/plugin-crossplane-portal-common';
import { expect } from '../harness';

export { test } from '../policy/fixtures';

export const DEV = 'user:default/team-a-dev';
export const ADMIN = 'user:default/platform-admin';

export const approval = (when = 'object.spec.size > 20', more = {}) => ({
  name: 'large',
  when,
  effect: 'approve',
  approvers: ['group:default/platform'],
  message: 'Ask the platform team.',
  ...more,
});

export const idOf = reply => ({ params: { id: reply.change.id }, body: {} });

export const changeOf = (client: PortalClient, reply) =>
  client.getChange({ params: { id: reply.change.id } });

export const field = (name: string, before, after) => ({
  path: ['spec', name],
  before,
  after,
});

export const historyOf = async (client: PortalClient, params, query = {}) =>
  (await client.getHistory({ params, query })).items;

/** Oldest first, each as `action state by`. */
export const expectStory = (client: PortalClient, params, timeout?: number) =>
  expect.poll(
    async () =>
      (await historyOf(client, params))
        .map(({ action, state, requestedBy = 'unknown' }) =>
          [action, state, requestedBy.split('/').pop()].join(' '),
        )
        .reverse(),
    { timeout },
  );

export const expectState = (client: PortalClient, reply, timeout?: number) =>
  expect.poll(async () => (await changeOf(client, reply)).state, {
    timeout,
  });

/** What was sent about changes, each as `recipients: title`. */
export const expectNotices = ({ notifications }, name: string) =>
  expect.poll(() =>
    notifications
      .filter(({ payload }) => payload.scope?.includes(':change:'))
      .filter(({ payload }) => payload.title.includes(name))
      .map(
        ({ recipients, payload }) =>
          `${recipients.entityRef}: ${payload.title.replace(name, 'it')}`,
      ),
  );
