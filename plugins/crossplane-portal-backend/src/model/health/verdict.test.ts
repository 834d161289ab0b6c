import {
  condition,
  CREATING,
  node,
  READY,
  SYNCED,
  unsynced,
} from '../testTrees';
import { healthOf } from './health';

const ACK = 'rds.services.k8s.aws/v1alpha1';
const AZURE = 'storage.azure.com/v1api20230101';
const GOOGLE = 'sql.cnrm.cloud.google.com/v1beta1';
const PAUSED = { annotations: { 'crossplane.io/paused': 'true' } };
const notReady = (reason: string, more = {}) => [
  { ...condition('Ready', 'False', reason), ...more },
];
const builtIn = (apiVersion: string, kind: string, status = {}, spec = {}) => ({
  apiVersion,
  kind,
  status,
  spec,
});

describe('a managed resource', () => {
  it.each([
    ['with no status', [], 'pending'],
    ['that is available', [READY, SYNCED], 'ready'],
    ['that cannot sync', [READY, unsynced('update failed')], 'error'],
    [
      'whose long operation failed',
      [
        CREATING,
        SYNCED,
        condition('LastAsyncOperation', 'False', 'AsyncCreateFailure'),
      ],
      'error',
    ],
    [
      'whose long operation goes on',
      [CREATING, SYNCED, condition('AsyncOperation', 'False', 'Ongoing')],
      'pending',
    ],
    [
      'with an error that upjet cannot class',
      [SYNCED, condition('Unknown', 'False', 'Unknown')],
      'error',
    ],
    [
      'that waits for a reference',
      [
        unsynced(
          'cannot resolve references: mg.Spec.VPC: no resources matched selector',
        ),
      ],
      'pending',
    ],
    [
      'that may not read a reference',
      [unsynced('cannot resolve references: vpcs is forbidden')],
      'error',
    ],
    [
      'with empty management policies',
      [READY, condition('Synced', 'False', 'ReconcilePaused')],
      'paused',
    ],
  ])('%s', (_, conditions, state) => {
    expect(node('managed', { conditions }).object.verdict.state).toBe(state);
  });

  it('leaves its own password and the middle of a huge message out of the index', () => {
    const { object } = node('managed', {
      spec: { forProvider: { password: 'correct-horse' } },
      conditions: [unsynced(`correct-horse is weak ${'x'.repeat(100_000)}`)],
    });
    expect(JSON.stringify(object)).not.toContain('correct-horse');
    expect(JSON.stringify(object).length).toBeLessThan(20_000);
  });
});

describe('another object', () => {
  it.each([
    ['ACK, new', { apiVersion: ACK }, 'pending'],
    [
      'ACK, denied',
      { apiVersion: ACK, conditions: [condition('ACK.Recoverable', 'True')] },
      'error',
    ],
    [
      'ACK, terminal though synced',
      {
        apiVersion: ACK,
        conditions: [
          condition('ACK.ResourceSynced', 'True'),
          condition('ACK.Terminal', 'True'),
        ],
      },
      'error',
    ],
    [
      'ACK, unresolved',
      {
        apiVersion: ACK,
        conditions: [
          condition('ACK.ReferencesResolved', 'Unknown'),
          condition('ACK.Recoverable', 'True'),
        ],
      },
      'pending',
    ],
    [
      'Azure, waiting',
      {
        apiVersion: AZURE,
        conditions: notReady('WaitingForOwner', { severity: 'Warning' }),
      },
      'pending',
    ],
    [
      'Azure, refused',
      {
        apiVersion: AZURE,
        conditions: notReady('Conflict', { severity: 'Warning' }),
      },
      'error',
    ],
    [
      'Google, waiting',
      { apiVersion: GOOGLE, conditions: notReady('DependencyNotReady') },
      'pending',
    ],
    [
      'Google, in conflict',
      { apiVersion: GOOGLE, conditions: notReady('ManagementConflict') },
      'error',
    ],
    ['a ConfigMap', builtIn('v1', 'ConfigMap'), 'ready'],
    [
      'a ConfigMap with the pause annotation',
      { ...builtIn('v1', 'ConfigMap'), metadata: PAUSED },
      'ready',
    ],
    [
      'a Deployment scaled to none',
      builtIn('apps/v1', 'Deployment', {}, { replicas: 0 }),
      'ready',
    ],
    [
      'a Deployment in rollout',
      builtIn(
        'apps/v1',
        'Deployment',
        { availableReplicas: 2, updatedReplicas: 1 },
        { replicas: 2 },
      ),
      'pending',
    ],
    [
      'a StatefulSet',
      builtIn('apps/v1', 'StatefulSet', { readyReplicas: 1 }),
      'ready',
    ],
    [
      'a DaemonSet',
      builtIn('apps/v1', 'DaemonSet', {
        desiredNumberScheduled: 3,
        numberAvailable: 2,
      }),
      'pending',
    ],
    ['a running Job', builtIn('batch/v1', 'Job'), 'pending'],
    [
      'a crashing Pod',
      builtIn('v1', 'Pod', {
        containerStatuses: [
          { state: { waiting: { reason: 'CrashLoopBackOff' } } },
        ],
      }),
      'error',
    ],
    [
      'a starting Pod',
      builtIn('v1', 'Pod', {
        containerStatuses: [
          { state: { waiting: { reason: 'ContainerCreating' } } },
        ],
      }),
      'pending',
    ],
    [
      'a bound claim on a volume',
      builtIn('v1', 'PersistentVolumeClaim', { phase: 'Bound' }),
      'ready',
    ],
    [
      'a load balancer with no address',
      builtIn('v1', 'Service', {}, { type: 'LoadBalancer' }),
      'pending',
    ],
    [
      'an operator’s, stalled',
      { conditions: [condition('Stalled', 'True')] },
      'error',
    ],
    [
      'an operator’s, failed',
      { conditions: notReady('InstallFailed') },
      'error',
    ],
    [
      'an operator’s, starting',
      { conditions: notReady('ClusterIsNotReady') },
      'pending',
    ],
    ['an operator’s, by phase', { status: { phase: 'Failed' } }, 'error'],
    [
      'an operator’s, behind',
      {
        metadata: { generation: 2 },
        status: { observedGeneration: 1 },
        conditions: [READY],
      },
      'pending',
    ],
  ])('%s', (_, sketch, state) => {
    expect(node('other', sketch).object.verdict.state).toBe(state);
  });
});

describe('health', () => {
  const green = { conditions: [READY, SYNCED] };
  const broken = node('managed', { conditions: [unsynced('create failed')] });
  const behind = {
    metadata: { generation: 3 },
    conditions: [READY, { ...SYNCED, observedGeneration: 2 }],
  };

  it.each([
    ['ready', node('composite', green)],
    ['provisioning', node('composite')],
    ['failing', node('composite', { conditions: [CREATING, SYNCED] }, broken)],
    ['degraded', node('composite', green, node('composite', green, broken))],
    ['updating', node('composite', behind)],
    ['updating', node('claim', green, node('composite', behind))],
    ['degraded', node('composite', behind, broken)],
    ['paused', node('composite', { ...green, metadata: PAUSED }, broken)],
    [
      'deleting',
      node(
        'composite',
        {
          ...green,
          metadata: { ...PAUSED, deletionTimestamp: '2030-01-02T00:00:00Z' },
        },
        broken,
      ),
    ],
  ])('case %# is %s', (health, tree) => {
    expect(healthOf(tree)).toBe(health);
  });

  it('does not take an old circuit breaker condition for an update', () => {
    const conditions = [
      READY,
      SYNCED,
      { ...condition('Responsive', 'True'), observedGeneration: 1 },
    ];
    expect(
      healthOf(node('composite', { metadata: { generation: 3 }, conditions })),
    ).toBe('ready');
  });

  it('does not take the moment after a Composition’s edit for a failure', () => {
    const said =
      'selected CompositionRevision db-1a2b3c4 does not have a valid function pipeline: pipeline status unknown';
    expect(
      healthOf(node('composite', { conditions: [READY, unsynced(said)] })),
    ).toBe('updating');
  });
});
