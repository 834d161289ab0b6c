import { checkOwners } from './checkOwners';

const clusterWith = owned => ({
  owners: {
    namespaces: { status: { state: 'synced' } },
    names: () => Object.keys(owned),
    of: name => owned[name],
    isUnowned: name => !owned[name].length,
  },
});
const down = {
  auth: { getOwnServiceCredentials: async () => ({}) },
  catalog: { getEntitiesByRefs: () => Promise.reject(new Error('503')) },
};

describe('while the catalog does not answer', () => {
  it('the owners are not called fine', async () => {
    expect(
      await checkOwners(clusterWith({ a: ['group:default/a'] }), down),
    ).toMatchObject({ state: 'unknown', findings: [] });
  });

  it('a namespace without an owner is still listed', async () => {
    expect(
      await checkOwners(clusterWith({ a: ['group:default/a'], b: [] }), down),
    ).toEqual({
      state: 'warning',
      summary: expect.stringContaining('The catalog did not answer'),
      findings: ['b'],
    });
  });
});
