import { valueAt } from '@crossplane-portal/plugin-crossplane-portal-common';
import { stringAt } from '../../kubeObject';
import {
  conditionThatIs,
  error,
  pending,
  READY,
  type Convention,
} from './Convention';
import { byCondition, byWord, forKinds } from './shapes';

/** It reports a failure as `NotReady=True`, and has no `Ready` meanwhile. */
const strimzi = byCondition('Ready', {
  failures: ['NotReady'],
  waiting: ['Creating'],
});

const rabbitMq: Convention = subject => {
  // Until its first pass has ended, that is false with the reason `Initialising`.
  const failed = conditionThatIs(subject, 'False', 'ReconcileSuccess');
  if (failed && failed.reason !== 'Initialising') return error(failed);
  const unmet = ['ClusterAvailable', 'AllReplicasReady'].find(
    type => !conditionThatIs(subject, 'True', type),
  );
  return unmet
    ? pending(subject.conditions.find(({ type }) => type === unmet))
    : READY;
};

/** Yellow lacks only replicas, as a single node always does. */
const elasticsearch: Convention = subject => {
  const reading = byWord('phase', {
    ready: ['Ready'],
    failed: ['Invalid', 'Stalled'],
  })(subject);
  if (reading.state !== 'ready') return reading;
  const health = stringAt(subject.json, 'status', 'health');
  if (health === 'red') return error('Its health is red');
  return health === 'green' || health === 'yellow' ? READY : pending();
};

const volumeSnapshot: Convention = ({ json }) => {
  if (valueAt(json, ['status', 'readyToUse']) === true) return READY;
  const failure = stringAt(json, 'status', 'error', 'message');
  return failure ? error(failure) : pending();
};

const percona = byWord('state', { ready: ['ready'], failed: ['error'] });

/** Databases, brokers and storage, other than CloudNativePG. */
export const dataServices = forKinds(
  [
    'acid.zalan.do',
    ['postgresql'],
    byWord('PostgresClusterStatus', {
      ready: ['Running'],
      failed: ['CreateFailed', 'UpdateFailed', 'SyncFailed', 'Invalid'],
    }),
  ],
  ['pxc.percona.com', ['PerconaXtraDBCluster'], percona],
  ['psmdb.percona.com', ['PerconaServerMongoDB'], percona],
  [
    'kafka.strimzi.io',
    [
      'Kafka',
      'KafkaBridge',
      'KafkaConnect',
      'KafkaConnector',
      'KafkaTopic',
      'KafkaUser',
    ],
    strimzi,
  ],
  ['rabbitmq.com', ['RabbitmqCluster'], rabbitMq],
  [
    'rabbitmq.com',
    [
      'Binding',
      'Exchange',
      'Permission',
      'Policy',
      'Queue',
      'Shovel',
      'User',
      'Vhost',
    ],
    byCondition('Ready'),
  ],
  ['elasticsearch.k8s.elastic.co', ['Elasticsearch'], elasticsearch],
  [
    'objectbucket.io',
    ['ObjectBucketClaim'],
    byWord('phase', { ready: ['Bound'], failed: ['Failed'] }),
  ],
  ['snapshot.storage.k8s.io', ['VolumeSnapshot'], volumeSnapshot],
);
