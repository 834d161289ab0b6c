import {
  mockCredentials,
  mockServices,
  ServiceFactoryTester,
} from '@backstage/backend-test-utils';
import {
  createServiceFactory,
  createServiceRef,
} from '@backstage/backend-plugin-api';
import {
  notificationService as backstagesOwn,
  type NotificationService,
} from '@backstage/plugin-notifications-node';
import { notificationService } from './notificationService';

const notification = {
  recipients: { type: 'entity' as const, entityRef: 'group:default/team-a' },
  payload: { title: 'orders is ready' },
};

function serviceOf(ref: typeof notificationService) {
  return ServiceFactoryTester.from(
    createServiceFactory({
      service: createServiceRef<NotificationService>({ id: 'subject' }),
      deps: { notifications: ref },
      factory: ({ notifications }) => notifications,
    }),
    { dependencies: [mockServices.discovery.factory()] },
  ).getSubject('crossplane-portal');
}

afterEach(() => jest.restoreAllMocks());

it("has the id of Backstage's own service", () => {
  expect(notificationService.id).toBe(backstagesOwn.id);
});

it("sends what Backstage's own service sends", async () => {
  const fetch = jest.spyOn(global, 'fetch').mockResolvedValue(new Response());
  for (const ref of [notificationService, backstagesOwn])
    await (await serviceOf(ref)).send(notification);
  const [ours, theirs] = fetch.mock.calls;
  expect(ours).toEqual(theirs);
  expect(ours[1]?.headers).toMatchObject({
    Authorization: mockCredentials.service.header({
      onBehalfOf: mockCredentials.service('plugin:crossplane-portal'),
      targetPluginId: 'notifications',
    }),
  });
});

it('fails when the notifications plugin refuses', async () => {
  jest
    .spyOn(global, 'fetch')
    .mockResolvedValue(new Response(null, { status: 404 }));
  const service = await serviceOf(notificationService);
  await expect(service.send(notification)).rejects.toThrow(
    'the notifications plugin answered 404',
  );
});
