import { Readable } from 'node:stream';
import { clusterConfig } from '../config/clusterConfig';
import { KubeApi } from '../kube/KubeApi';
import { apiFor } from './impersonation';

const configOf = impersonation =>
  clusterConfig.parse({ name: 'a', inCluster: true, impersonation });

async function headersFor(impersonation, caller) {
  const open = jest.fn(async () =>
    Object.assign(Readable.from(['{}']), {
      setTimeout() {},
      headersDistinct: {},
    }),
  );
  const config = configOf(impersonation);
  await apiFor(
    { config, portalApi: new KubeApi({ config, open }) },
    caller,
  ).send({ path: '/' });
  return open.mock.calls[0][0].headers;
}

describe('impersonation', () => {
  const user = {
    kind: 'user',
    ref: 'user:default/zoë',
    claims: ['group:default/a', 'group:system/masters', 'user:default/zoë'],
  };

  it('is off unless configured', async () => {
    expect(await headersFor(undefined, user)).toEqual({});
  });

  it('sends one fixed user, prefixed groups and the person', async () => {
    expect(await headersFor({}, user)).toEqual({
      'Impersonate-User': 'crossplane-portal-user',
      'Impersonate-Group': [
        'backstage:group:default/a',
        'backstage:group:system/masters',
      ],
      'Impersonate-Extra-crossplane-portal.io%2Fuser': 'user:default/zo%C3%AB',
    });
  });

  it("still impersonates when none of the caller's groups is listed", async () => {
    expect(await headersFor({ groups: ['b'] }, user)).toMatchObject({
      'Impersonate-User': 'crossplane-portal-user',
      'Impersonate-Group': [],
    });
  });

  it('gives a service a group of its own', async () => {
    expect(
      await headersFor(
        {},
        { kind: 'service', ref: 'system:masters', claims: [] },
      ),
    ).toMatchObject({
      'Impersonate-Group': ['backstage:service:system:masters'],
    });
  });

  it.each([
    { user: 'system:admin' },
    { groupPrefix: 'system:' },
    { groupPrefix: '' },
  ])('refuses the config %j', impersonation => {
    expect(() => configOf(impersonation)).toThrow(
      Object.keys(impersonation)[0],
    );
  });
});
