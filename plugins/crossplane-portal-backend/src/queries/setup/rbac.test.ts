import { missingRules } from './missingRules';
import { PortalRbac } from './rbac';

const needs = ['team-a', 'team-b'].map(namespace => ({
  group: '',
  resource: 'secrets',
  namespace,
  verbs: ['get', 'list'],
  purpose: 'connection details',
}));

/** RBAC allows `get` everywhere. A second authorizer, if there is one, allows everything in team-a. */
function cluster(incomplete) {
  const resourceRules = [
    { apiGroups: [''], resources: ['secrets'], verbs: ['get'] },
  ];
  return new PortalRbac({
    send: async ({ body: { spec } }) => ({
      body: {
        status: spec.resourceAttributes
          ? { allowed: spec.resourceAttributes.namespace === 'team-a' }
          : { resourceRules, incomplete },
      },
    }),
  });
}

it('names the verbs that are lacking, and each namespace', async () => {
  expect(await missingRules(cluster(false), needs)).toEqual([
    'For connection details, grant in team-a, team-b: {apiGroups: [""], resources: ["secrets"], verbs: ["list"]}',
  ]);
});

it('asks about each refusal where the list of rules is incomplete', async () => {
  expect(await missingRules(cluster(true), needs)).toEqual([
    expect.stringContaining('grant in team-b: '),
  ]);
});
