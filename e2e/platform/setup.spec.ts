import { CLUSTER_ROLE, AGGREGATE_LABEL, NAMESPACE } from 'sandbox';
import { test } from '../faults/Rig';
import { expect, unique } from '../harness';

async function report(rig) {
  const { checks } = await rig.backend.portal
    .as('platform-admin')
    .checkSetup({ params: { cluster: 'local' } });
  return Object.fromEntries(checks.map(check => [check.topic, check]));
}

test.afterEach(async ({ rig }) => {
  rig.proxy.tamper = () => {};
  await rig.scratch.clean();
});

test('the shipped roles are complete and no wider than needed', async ({
  rig,
}) => {
  await rig.cluster.untilReady(await rig.scratch.example('application'));
  await expect
    .poll(() => report(rig))
    .toMatchObject({
      connection: { state: 'ok', summary: expect.stringMatching(/v1\.\d+/) },
      crossplane: { state: 'ok', summary: 'Crossplane 2.x is installed.' },
      'missing-rules': { state: 'ok', findings: [] },
      'wide-rules': { state: 'ok', findings: [] },
    });

  const labels = { 'app.kubernetes.io/version': '2.3.4' };
  await rig.scratch.create({
    apiVersion: 'apps/v1',
    kind: 'Deployment',
    metadata: { name: 'crossplane', namespace: 'crossplane-system', labels },
    spec: {
      replicas: 0,
      selector: { matchLabels: labels },
      template: {
        metadata: { labels },
        spec: { containers: [{ name: 'crossplane', image: 'crossplane' }] },
      },
    },
  });
  expect((await report(rig)).crossplane.summary).toBe(
    'Crossplane 2.3.4 is installed.',
  );
});

test('it names a missing rule, a wide rule and a namespace without an owner or with a misspelt one', async ({
  rig,
}) => {
  const offer = await rig.scratch.offer({ grant: false });
  const [owned, unowned] = [unique('owned'), unique('unowned')];
  await rig.scratch.create({ ...NAMESPACE, metadata: { name: unowned } });
  await rig.scratch.create({
    ...NAMESPACE,
    metadata: {
      name: owned,
      annotations: { 'backstage.io/owner': 'team-a,taem-b' },
    },
  });
  await rig.scratch.create({
    ...CLUSTER_ROLE,
    metadata: { name: unique('wide'), labels: { [AGGREGATE_LABEL]: 'true' } },
    rules: [{ apiGroups: [''], resources: ['secrets'], verbs: ['get'] }],
  });

  const widgets = `{apiGroups: ["${offer.group}"], resources: ["widgets"]`;
  await expect
    .poll(() => report(rig))
    .toMatchObject({
      'missing-rules': {
        state: 'failed',
        findings: [
          `For listing resources, grant cluster-wide: ${widgets}, verbs: ["get", "list", "watch"]}`,
          `For connection details, grant in ${owned}: {apiGroups: [""], resources: ["secrets"], verbs: ["list", "watch"]}`,
          `For requests, grant in ${owned}, team-a, team-b, team-b-production: ${widgets}, verbs: ["create", "patch", "delete"]}`,
        ],
      },
      'wide-rules': {
        state: 'warning',
        findings: [
          'A cluster-wide rule opens Secrets that belong to no team: {apiGroups: [""], resources: ["secrets"], verbs: ["get"]}',
        ],
      },
      owners: {
        state: 'warning',
        findings: [
          'crossplane-portal',
          'default',
          unowned,
          `${owned}: its owner group:default/taem-b is not in the catalog`,
        ],
      },
    });
});

test('a cluster without Crossplane, or one that does not answer, is reported as such', async ({
  rig,
}) => {
  rig.proxy.tamper = ({ url, refuse }) =>
    url.pathname === '/apis/apiextensions.crossplane.io' &&
    refuse(404, 'NotFound');
  expect((await report(rig)).crossplane).toMatchObject({
    state: 'failed',
    summary: 'Crossplane is not installed.',
  });

  rig.proxy.tamper = ({ url, refuse }) =>
    url.pathname === '/version' && refuse(503, 'ServiceUnavailable');
  expect(Object.values(await report(rig)).map(({ state }) => state)).toEqual([
    'failed',
    'unknown',
    'unknown',
    'unknown',
    'unknown',
  ]);
});
