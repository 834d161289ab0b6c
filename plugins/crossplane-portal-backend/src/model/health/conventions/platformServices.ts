import { arrayAt, findCondition, stringAt } from '../../kubeObject';
import {
  conditionThatIs,
  error,
  pending,
  READY,
  type Convention,
} from './Convention';
import { operator } from './operator';
import { byCondition, forKinds } from './shapes';

/** `Ready` is also false after a rollback that succeeded. */
const flux = byCondition('Ready', {
  failures: ['Stalled'],
  waiting: ['DependencyNotReady', 'SourceNotReady', 'Progressing'],
});

/** `Ready` is false all through its start, whether or not that goes well. */
const keycloak: Convention = subject => {
  const failed = conditionThatIs(subject, 'True', 'HasErrors');
  if (failed) return error(failed);
  const ready = findCondition(subject.conditions, 'Ready');
  return ready?.status === 'True' ? READY : pending(ready);
};

/** Its one condition is named after the kind, as in `DashboardSynchronized`. */
const grafana: Convention = subject => {
  const failed =
    conditionThatIs(subject, 'True', 'InvalidSpec', 'NoMatchingInstance') ??
    subject.conditions.find(
      ({ type, status }) => type.endsWith('Synchronized') && status === 'False',
    );
  return failed ? error(failed) : operator(subject);
};

/** `Provisioned` is only its infrastructure. A condition's `severity` tells progress from failure. */
const clusterApi: Convention = subject => {
  const failure = stringAt(subject.json, 'status', 'failureMessage');
  if (failure) return error(failure);
  const ready = findCondition(subject.conditions, 'Ready');
  const severe = arrayAt(subject.json, 'status', 'conditions').some(
    condition =>
      stringAt(condition, 'type') === 'Ready' &&
      stringAt(condition, 'severity') === 'Error',
  );
  if (ready && severe) return error(ready);
  const phase = stringAt(subject.json, 'status', 'phase');
  if (phase === 'Failed') return error(phase);
  return phase || ready ? operator(subject) : pending();
};

/** Delivery, secrets, scaling, sign-in and dashboards. */
export const platformServices = forKinds(
  ['helm.toolkit.fluxcd.io', ['HelmRelease'], flux],
  ['kustomize.toolkit.fluxcd.io', ['Kustomization'], flux],
  // Not HelmRepository: one of the type `oci` never gets a status.
  [
    'source.toolkit.fluxcd.io',
    ['Bucket', 'GitRepository', 'HelmChart', 'OCIRepository'],
    flux,
  ],
  [
    'external-secrets.io',
    ['ExternalSecret', 'PushSecret', 'SecretStore', 'ClusterSecretStore'],
    byCondition('Ready'),
  ],
  ['bitnami.com', ['SealedSecret'], byCondition('Synced')],
  [
    'keda.sh',
    ['ScaledObject', 'ScaledJob'],
    byCondition('Ready', { failures: ['Fallback'] }),
  ],
  ['serving.knative.dev', ['Service'], byCondition('Ready')],
  ['k8s.keycloak.org', ['Keycloak'], keycloak],
  [
    'grafana.integreatly.org',
    ['GrafanaDashboard', 'GrafanaDatasource', 'GrafanaFolder'],
    grafana,
  ],
  [
    'cluster.x-k8s.io',
    ['Cluster', 'MachineDeployment', 'MachinePool'],
    clusterApi,
  ],
);
