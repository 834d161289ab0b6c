import { wideRules } from './wideRules';

const allowance = {
  writable: [{ group: 'example.org', resource: 'buckets' }],
  impersonates: true,
};

function judge(group, resource, verbs, more) {
  const { namespace, resourceNames = [], ...rest } = more;
  return wideRules(
    [{ apiGroups: [group], resources: [resource], verbs, resourceNames }],
    { ...allowance, ...rest },
    namespace,
  );
}

it.each([
  ['*', '*', ['get'], {}, 'every kind'],
  ['', 'secrets', ['list'], {}, 'Secrets'],
  ['*', 'secrets', ['get'], {}, 'Secrets'],
  ['', '*', ['get'], {}, 'Secrets'],
  ['', 'secrets', ['get'], { namespace: 'crossplane-system' }, 'Secrets'],
  ['', 'secrets', ['delete'], { namespace: 'team-a' }, 'writes'],
  ['', 'secrets', ['create'], {}, 'writes'],
  ['', '*', ['get'], { namespace: 'team-a' }, 'core resources'],
  ['', 'pods/exec', ['get'], {}, 'core resources'],
  ['', 'groups', ['impersonate'], {}, 'act as anyone'],
  ['', 'users', ['*'], {}, 'act as anyone'],
  [
    '',
    'users',
    ['impersonate'],
    { resourceNames: ['x'], impersonates: false },
    'not configured',
  ],
  ['example.org', 'buckets', ['*'], {}, 'writes'],
  ['example.org', 'buckets', ['deletecollection'], {}, 'writes'],
  ['example.org', 'buckets/status', ['patch'], {}, 'writes'],
  ['example.org', '*', ['create'], {}, 'writes'],
  ['rbac.authorization.k8s.io', 'clusterroles', ['bind'], {}, 'writes'],
])('reports %j %j %j %j', (group, resource, verbs, more, risk) => {
  expect(judge(group, resource, verbs, more)).toEqual([
    expect.stringContaining(risk),
  ]);
});

it.each([
  ['example.org', 'buckets', ['get', 'create', 'patch', 'delete'], {}],
  ['aws.example.org', '*', ['get', 'list', 'watch'], {}],
  ['', 'secrets', ['get', 'create'], { namespace: 'team-a' }],
  ['', 'groups', ['impersonate'], { resourceNames: ['backstage:x'] }],
  ['authorization.k8s.io', 'selfsubjectrulesreviews', ['create'], {}],
])('accepts %j %j %j %j', (group, resource, verbs, more) => {
  expect(judge(group, resource, verbs, more)).toEqual([]);
});
