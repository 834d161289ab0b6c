import type { Condition } from '@crossplane-portal/plugin-crossplane-portal-common';
import { arrayAt, findCondition, stringAt } from '../../kubeObject';
import {
  conditionThatIs,
  error,
  pending,
  READY,
  type Convention,
  type Reading,
} from './Convention';
import { byCondition, byWord, conditionsOfEach, forKinds } from './shapes';

/** The Gateway API has the same conditions on a Gateway, on its listeners, and on a route for each parent. */
function attachment(conditions: Condition[], goal: string): Reading {
  const refusal = conditions.find(
    ({ type, status, reason }) =>
      status === 'False' &&
      reason !== 'Pending' &&
      (type === 'Accepted' ||
        type === 'ResolvedRefs' ||
        (type === 'Programmed' && reason === 'Invalid')),
  );
  if (refusal) return error(refusal);
  const unfinished = conditions.find(
    ({ type, status }) =>
      (type === goal || type === 'Programmed') && status !== 'True',
  );
  return !unfinished && findCondition(conditions, goal)
    ? READY
    : pending(unfinished);
}

/** It is not `Ready` while it is first issued, and stays `Ready` while a renewal fails. */
const certificate: Convention = subject => {
  const issuing = findCondition(subject.conditions, 'Issuing');
  if (issuing?.status === 'False' && issuing.reason === 'Failed')
    return error(issuing);
  const ready = findCondition(subject.conditions, 'Ready');
  if (ready?.status === 'True') return READY;
  return ready && /^Expired$|Error$/.test(ready.reason ?? '')
    ? error(ready)
    : pending(issuing ?? ready);
};

const openShiftRoute: Convention = subject => {
  const routers = {
    ...subject,
    conditions: conditionsOfEach(subject.json, 'ingress'),
  };
  const refusal = conditionThatIs(routers, 'False', 'Admitted');
  if (refusal) return error(refusal);
  return conditionThatIs(routers, 'True', 'Admitted') ? READY : pending();
};

const managedCertificate: Convention = subject => {
  const failed = arrayAt(subject.json, 'status', 'domainStatus').find(domain =>
    stringAt(domain, 'status')?.startsWith('Failed'),
  );
  return failed
    ? error(`${stringAt(failed, 'domain')}: ${stringAt(failed, 'status')}`)
    : byWord('certificateStatus', { ready: ['Active'], failed: [] })(subject);
};

const GATEWAY_API = 'gateway.networking.k8s.io';

/** Routes and their certificates. */
export const networking = forKinds(
  [
    GATEWAY_API,
    ['Gateway'],
    ({ json, conditions }) =>
      attachment(
        [...conditions, ...conditionsOfEach(json, 'listeners')],
        'Programmed',
      ),
  ],
  [
    GATEWAY_API,
    ['HTTPRoute', 'GRPCRoute', 'TLSRoute', 'TCPRoute', 'UDPRoute'],
    ({ json }) => attachment(conditionsOfEach(json, 'parents'), 'Accepted'),
  ],
  [
    GATEWAY_API,
    ['GatewayClass'],
    ({ conditions }) => attachment(conditions, 'Accepted'),
  ],
  [
    GATEWAY_API,
    ['BackendTLSPolicy'],
    ({ json }) => attachment(conditionsOfEach(json, 'ancestors'), 'Accepted'),
  ],
  ['route.openshift.io', ['Route'], openShiftRoute],
  [
    'projectcontour.io',
    ['HTTPProxy'],
    byWord('currentStatus', {
      ready: ['valid'],
      failed: ['invalid'],
      why: ['description'],
    }),
  ],
  ['cert-manager.io', ['Certificate'], certificate],
  ['cert-manager.io', ['Issuer', 'ClusterIssuer'], byCondition('Ready')],
  ['networking.gke.io', ['ManagedCertificate'], managedCertificate],
);
