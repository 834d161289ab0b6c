import { mockCredentials, mockServices } from '@backstage/backend-test-utils';
import { createHiddenOfferingsDecider } from './catalogPolicy';

const OFFERING = {
  cluster: 'prod',
  group: 'example.org',
  kind: 'Thing',
  scope: 'Namespaced',
  namespaced: true,
  title: 'Thing',
  hidden: false,
  template: true,
  version: 'v1',
  versions: [],
  revision: '1',
  canCreate: true,
};
const ofOffering = value => ({
  resourceType: 'catalog-entity',
  rule: 'HAS_ANNOTATION',
  params: { annotation: 'crossplane-portal.io/offering', value },
});

/** The portal shows a service both offerings, and a user the given ones. */
function decideWith(forUser) {
  const ask = jest
    .spyOn(global, 'fetch')
    .mockImplementation(async (_, init) => {
      const token = new Headers(init.headers).get('authorization');
      const names = token.includes('user:') ? forUser() : ['buckets', 'dbs'];
      const items = names.map(name => ({ ...OFFERING, name }));
      return new Response(
        JSON.stringify({ items, totalItems: items.length, clusters: [] }),
      );
    });
  const decider = createHiddenOfferingsDecider({
    auth: mockServices.auth(),
    discovery: mockServices.discovery(),
    logger: mockServices.logger.mock(),
  });
  return { ask, decide: () => decider(mockCredentials.user()) };
}

afterEach(() => jest.restoreAllMocks());

it('hides what the portal does not show the user, and asks only once', async () => {
  const { ask, decide } = decideWith(() => ['dbs']);
  await decide();
  expect((await decide()).conditions).toEqual({
    not: { anyOf: [ofOffering('prod/buckets')] },
  });
  expect(ask).toHaveBeenCalledTimes(2);
});

it('sets no condition where nothing is hidden', async () => {
  const { decide } = decideWith(() => ['buckets', 'dbs']);
  expect(await decide()).toEqual({ result: 'ALLOW' });
});

it('hides all offerings while the portal cannot be asked', async () => {
  const { decide } = decideWith(() => {
    throw new Error('down');
  });
  expect((await decide()).conditions).toEqual({ not: ofOffering(undefined) });
});
