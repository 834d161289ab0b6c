import { Kube } from 'sandbox';
import { expect, test } from '../harness';

const DATABASES = { group: 'database.example.org', resource: 'dbinstances' };

const CASES = [
  [true, { verb: 'watch', ...DATABASES }],
  [true, { verb: 'create', ...DATABASES, namespace: 'team-a' }],
  [true, { verb: 'get', resource: 'secrets', namespace: 'team-a' }],
  [false, { verb: 'get', resource: 'secrets', namespace: 'crossplane-system' }],
  [false, { verb: 'list', resource: 'secrets' }],
  [
    false,
    { verb: 'patch', ...DATABASES, subresource: 'status', namespace: 'team-a' },
  ],
  [
    false,
    {
      verb: 'create',
      group: 'postgresql.sql.m.crossplane.io',
      resource: 'roles',
      namespace: 'team-a',
    },
  ],
  [
    false,
    {
      verb: 'patch',
      group: 'apiextensions.crossplane.io',
      resource: 'compositions',
    },
  ],
  [
    false,
    { verb: 'create', group: 'pkg.crossplane.io', resource: 'providers' },
  ],
  [false, { verb: 'patch', resource: 'namespaces' }],
  [
    false,
    {
      verb: 'create',
      group: 'rbac.authorization.k8s.io',
      resource: 'clusterrolebindings',
    },
  ],
  [false, { verb: 'impersonate', resource: 'users', name: 'admin' }],
] as const;

test("the portal's credential can do its job, and is no cluster admin", async ({
  state,
}) => {
  const portal = new Kube(state.clusters[0].portalKubeconfig);

  for (const [allowed, resourceAttributes] of CASES) {
    const { status } = await portal.request(
      '/apis/authorization.k8s.io/v1/selfsubjectaccessreviews',
      {
        method: 'POST',
        body: { spec: { resourceAttributes } },
      },
    );
    expect
      .soft(status.allowed, JSON.stringify(resourceAttributes))
      .toBe(allowed);
  }
});
