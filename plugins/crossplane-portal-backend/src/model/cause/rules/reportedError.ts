import { named, type Fault, type Finding } from '../Finding';

const OF_THE_PLATFORM =
  /^connect failed|credential|token|signature|unauthori[sz]ed|not authori[sz]ed|authenticat|denied|forbidden|permission|quota|limit ?exceeded|throttl|timeout|timed out/i;
const OF_THE_REQUEST =
  /invalid ?(parameter|argument|value|request|input)|validation ?(error|exception)|bad ?request|already ?(exists|owned|taken|in use)|not supported|unsupported|must be|out of range/i;

/** Any error that no rule knows. Its wording is the only clue to who must act. */
export function reportedError({ ref, object, message }: Fault): Finding {
  const ofCrossplane = object.role === 'claim' || object.role === 'composite';
  const requested =
    !ofCrossplane &&
    OF_THE_REQUEST.test(message) &&
    !OF_THE_PLATFORM.test(message);
  const wrapped =
    object.verdict.wrapped?.state === 'error'
      ? object.verdict.wrapped
      : undefined;
  return {
    code: ofCrossplane ? 'crossplane-error' : 'child-error',
    title: ofCrossplane
      ? 'Crossplane reports an error'
      : 'A composed object reports an error',
    actor: requested ? 'requester' : 'platform',
    object: ref,
    claim: `${wrapped ? `${named(wrapped)} in ` : ''}${named(ref)} reports an error`,
    detail: message,
    remedy: requested
      ? 'the requester must change the request'
      : 'the platform team must look into it',
  };
}
