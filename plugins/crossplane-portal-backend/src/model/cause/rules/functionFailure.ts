import { functionConditionOf } from '../../health/functionCondition';
import { named, type CauseRule } from '../Finding';

const OF_THE_REQUEST = /invalid|unsupported|validation/i;

/** A function reports a failure in a condition of its own, while the pipeline runs on. */
export const functionFailure: CauseRule = ({ ref, object, message }) => {
  if (object.role !== 'composite' && object.role !== 'claim') return undefined;
  const said = functionConditionOf(object.conditions);
  if (!said || said.message !== object.verdict.message) return undefined;
  const requested = OF_THE_REQUEST.test(said.reason ?? '');
  return {
    code: 'function-condition',
    title: 'Its Composition reports a failure',
    actor: requested ? 'requester' : 'platform',
    object: ref,
    claim: `${named(ref)} reports that ${said.type} is false (${said.reason})`,
    detail: message,
    params: { condition: said.type, reason: said.reason },
    remedy: requested
      ? 'the requester must change the request'
      : 'the platform team must look into it',
  };
};
