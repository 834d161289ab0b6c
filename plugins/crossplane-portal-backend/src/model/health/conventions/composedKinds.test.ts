import type { JsonObject } from '@crossplane-portal/plugin-crossplane-portal-common';
import {
  condition,
  CREATING,
  node,
  READY,
  SYNCED,
  unsynced,
} from '../../testTrees';

/** `type` is `group/Kind`. */
function verdictOf(type: string, status: JsonObject, spec: JsonObject = {}) {
  const [group, kind] = type.split('/');
  return node('other', { apiVersion: `${group}/v1`, kind, status, spec }).object
    .verdict;
}
const having = (...conditions: JsonObject[]) => ({ conditions });
const not = (type: string, reason = '') =>
  condition(type, 'False', reason, 'why');
const is = (type: string, reason = '') =>
  condition(type, 'True', reason, 'why');

const APPLICATION = 'argoproj.io/Application';
const CLUSTER = 'postgresql.cnpg.io/Cluster';
const HEALTHY = { phase: 'Cluster in healthy state' };
const ROUTE = 'gateway.networking.k8s.io/HTTPRoute';
const FAILED_SYNC = {
  health: { status: 'Healthy' },
  operationState: { phase: 'Failed' },
};

it.each<[string, string, JsonObject]>([
  [APPLICATION, 'pending', {}],
  [APPLICATION, 'pending', { health: { status: 'Missing' } }],
  [
    APPLICATION,
    'ready',
    { health: { status: 'Healthy' }, sync: { status: 'OutOfSync' } },
  ],
  [APPLICATION, 'error', { health: { status: 'Degraded' } }],
  [
    APPLICATION,
    'error',
    { health: { status: 'Healthy' }, ...having({ type: 'ComparisonError' }) },
  ],
  [
    APPLICATION,
    'ready',
    {
      health: { status: 'Healthy' },
      ...having({ type: 'OrphanedResourceWarning' }),
    },
  ],
  [APPLICATION, 'error', { ...FAILED_SYNC, sync: { status: 'OutOfSync' } }],
  [APPLICATION, 'ready', { ...FAILED_SYNC, sync: { status: 'Synced' } }],
  ['argoproj.io/ApplicationSet', 'error', having(is('ErrorOccurred'))],
  ['argoproj.io/Rollout', 'error', { phase: 'Degraded' }],
  [
    'argoproj.io/Rollout',
    'pending',
    { phase: 'Paused', ...having(is('Available')) },
  ],
  ['argoproj.io/Workflow', 'pending', { phase: 'Running' }],
  [CLUSTER, 'pending', {}],
  [CLUSTER, 'pending', { phase: 'Failing over' }],
  [
    CLUSTER,
    'ready',
    {
      ...HEALTHY,
      ...having(READY, not('LastBackupSucceeded', 'BackupStarted')),
    },
  ],
  [
    CLUSTER,
    'error',
    {
      ...HEALTHY,
      ...having(READY, not('LastBackupSucceeded', 'LastBackupFailed')),
    },
  ],
  [
    CLUSTER,
    'error',
    { ...HEALTHY, ...having(READY, not('ContinuousArchiving')) },
  ],
  [
    CLUSTER,
    'error',
    { phase: 'Cluster is unrecoverable and needs manual intervention' },
  ],
  [CLUSTER, 'error', { phase: 'Unable to create required cluster objects' }],
  ['postgresql.cnpg.io/Database', 'pending', {}],
  ['postgresql.cnpg.io/Database', 'error', { applied: false }],
  ['postgresql.cnpg.io/Database', 'ready', { applied: true }],
  ['postgresql.cnpg.io/Backup', 'pending', { phase: 'running' }],
  [
    'acid.zalan.do/postgresql',
    'error',
    { PostgresClusterStatus: 'CreateFailed' },
  ],
  [
    'psmdb.percona.com/PerconaServerMongoDB',
    'pending',
    { state: 'initializing' },
  ],
  ['kafka.strimzi.io/Kafka', 'pending', having(is('NotReady', 'Creating'))],
  [
    'kafka.strimzi.io/KafkaTopic',
    'error',
    having(is('NotReady', 'KafkaError')),
  ],
  [
    'rabbitmq.com/RabbitmqCluster',
    'pending',
    having(is('ClusterAvailable'), not('AllReplicasReady')),
  ],
  [
    'rabbitmq.com/RabbitmqCluster',
    'error',
    having(not('ReconcileSuccess', 'Error')),
  ],
  [
    'elasticsearch.k8s.elastic.co/Elasticsearch',
    'error',
    { phase: 'Ready', health: 'red' },
  ],
  [
    'elasticsearch.k8s.elastic.co/Elasticsearch',
    'ready',
    { phase: 'Ready', health: 'yellow' },
  ],
  [
    'snapshot.storage.k8s.io/VolumeSnapshot',
    'error',
    { error: { message: 'why' } },
  ],
  [ROUTE, 'pending', {}],
  [ROUTE, 'ready', { parents: [having(is('Accepted'), is('ResolvedRefs'))] }],
  [
    ROUTE,
    'error',
    {
      parents: [
        having(is('Accepted')),
        having(not('ResolvedRefs', 'BackendNotFound')),
      ],
    },
  ],
  [
    'gateway.networking.k8s.io/Gateway',
    'pending',
    having(is('Accepted'), not('Programmed', 'AddressNotAssigned')),
  ],
  ['route.openshift.io/Route', 'error', { ingress: [having(not('Admitted'))] }],
  [
    'cert-manager.io/Certificate',
    'pending',
    having(not('Ready', 'DoesNotExist'), is('Issuing')),
  ],
  [
    'cert-manager.io/Certificate',
    'error',
    having(READY, not('Issuing', 'Failed')),
  ],
  ['cert-manager.io/Issuer', 'error', having(not('Ready', 'ErrInitIssuer'))],
  ['helm.toolkit.fluxcd.io/HelmRelease', 'pending', {}],
  [
    'helm.toolkit.fluxcd.io/HelmRelease',
    'pending',
    having(not('Ready', 'DependencyNotReady')),
  ],
  [
    'helm.toolkit.fluxcd.io/HelmRelease',
    'error',
    having(not('Ready', 'RollbackSucceeded')),
  ],
  ['bitnami.com/SealedSecret', 'error', having(not('Synced'))],
  [
    'serving.knative.dev/Service',
    'error',
    having(not('Ready', 'RevisionMissing')),
  ],
  ['k8s.keycloak.org/Keycloak', 'error', having(not('Ready'), is('HasErrors'))],
  [
    'grafana.integreatly.org/GrafanaDashboard',
    'error',
    having(not('DashboardSynchronized')),
  ],
  [
    'cluster.x-k8s.io/Cluster',
    'error',
    having({ ...not('Ready'), severity: 'Error' }),
  ],
  [
    'autoscaling/HorizontalPodAutoscaler',
    'error',
    having(not('AbleToScale', 'FailedGetScale')),
  ],
  [
    'autoscaling/HorizontalPodAutoscaler',
    'pending',
    having(not('ScalingActive', 'FailedGetResourceMetric')),
  ],
  [
    'batch/CronJob',
    'error',
    {
      lastScheduleTime: '2030-01-02T00:00:00Z',
      lastSuccessfulTime: '2030-01-01T00:01:00Z',
    },
  ],
  [
    'batch/CronJob',
    'ready',
    {
      lastScheduleTime: '2030-01-02T00:00:00Z',
      lastSuccessfulTime: '2030-01-01T00:01:00Z',
      active: [{}],
    },
  ],
  ['example.org/Thing', 'error', { state: 'Failed' }],
  ['example.org/Thing', 'ready', { status: 'No errors were found' }],
])('%s is %s with the status %j', (type, state, status) => {
  expect(verdictOf(type, status).state).toBe(state);
});

describe('three wanted pods', () => {
  const judged = (kind: string, status: JsonObject, spec = {}) => {
    const { state, rollingOut } = verdictOf(`apps/${kind}`, status, {
      replicas: 3,
      ...spec,
    });
    return rollingOut ? 'rolling out' : state;
  };
  const counts = (
    replicas: number,
    updatedReplicas: number,
    availableReplicas: number,
  ) => ({ replicas, updatedReplicas, availableReplicas });
  const revised = {
    readyReplicas: 3,
    updatedReplicas: 1,
    currentRevision: 'a',
    updateRevision: 'b',
  };

  it.each<[string, string, JsonObject, JsonObject]>([
    ['Deployment', 'ready', counts(3, 3, 3), {}],
    ['Deployment', 'rolling out', counts(4, 3, 3), {}],
    [
      'Deployment',
      'rolling out',
      {
        ...counts(3, 3, 2),
        ...having(is('Available'), is('Progressing', 'ReplicaSetUpdated')),
      },
      {},
    ],
    [
      'Deployment',
      'pending',
      {
        ...counts(3, 3, 0),
        ...having(
          not('Available'),
          is('Progressing', 'NewReplicaSetAvailable'),
        ),
      },
      {},
    ],
    ['Deployment', 'pending', counts(4, 1, 0), {}],
    [
      'Deployment',
      'error',
      {
        ...counts(4, 1, 3),
        ...having(not('Progressing', 'ProgressDeadlineExceeded')),
      },
      {},
    ],
    ['StatefulSet', 'rolling out', revised, {}],
    ['StatefulSet', 'ready', revised, { updateStrategy: { type: 'OnDelete' } }],
    [
      'StatefulSet',
      'ready',
      revised,
      { updateStrategy: { rollingUpdate: { partition: 2 } } },
    ],
    [
      'DaemonSet',
      'rolling out',
      {
        desiredNumberScheduled: 3,
        currentNumberScheduled: 3,
        numberAvailable: 3,
        updatedNumberScheduled: 1,
      },
      {},
    ],
  ])('a %s is %s with the status %j', (kind, state, status, spec) => {
    expect(judged(kind, status, spec)).toBe(state);
  });
});

describe('a Helm Release', () => {
  const release = (state: string, ...conditions: JsonObject[]) =>
    node('managed', {
      apiVersion: 'helm.m.crossplane.io/v1beta1',
      kind: 'Release',
      conditions,
      status: { atProvider: { state, releaseDescription: 'timed out' } },
    }).object.verdict;

  it('fails with Helm’s words, unless Crossplane has newer ones', () => {
    expect(
      release('failed', not('Ready', 'Unavailable'), SYNCED),
    ).toMatchObject({ state: 'error', message: 'timed out' });
    expect(release('failed', unsynced('connect failed')).message).toBe(
      'connect failed',
    );
  });

  it('is ready once deployed', () => {
    expect(release('pending-upgrade', READY, SYNCED).state).toBe('pending');
    expect(release('deployed', READY, SYNCED).state).toBe('ready');
  });
});

it.each([READY, CREATING])(
  'an Object with %j fails with the Application in it',
  ready => {
    const manifest = {
      apiVersion: 'argoproj.io/v1alpha1',
      kind: 'Application',
      metadata: { name: 'shop' },
    };
    const health = { status: 'Degraded', message: 'no pod starts' };
    const status = {
      health: { status: 'Degraded' },
      resources: [{ kind: 'Deployment', name: 'web', health }],
    };
    expect(
      node('managed', {
        apiVersion: 'kubernetes.m.crossplane.io/v1alpha1',
        kind: 'Object',
        spec: { forProvider: { manifest } },
        status: { atProvider: { manifest: { ...manifest, status } } },
        conditions: [ready, SYNCED],
      }).object.verdict,
    ).toMatchObject({
      failing: true,
      message: 'Deployment web is Degraded: no pod starts',
      wrapped: { name: 'shop', state: 'error' },
    });
  },
);
