import { unwrapError } from '../unwrapError';
import { named, type Fault, type Finding } from '../Finding';

const OF_THE_PLATFORM =
  /^connect failed|credential|\btoken\b|(expired|invalid\w*)token|signature|unauthori[sz]ed|not authori[sz]ed|authenticat|denied|forbidden|permission|quota|limit ?exceeded|throttl|\btimeout\b|timed out/i;
const OF_THE_REQUEST =
  /invalid ?(parameter|argument|value|request|input)|validation ?(error|exception)|bad ?request|already ?(exists|owned|taken|in use)|not supported|unsupported|must be|should be|out of range|required field|sku ?not ?available|is not valid|not a valid/i;

/** Any error that no rule knows. Its wording is the only clue to who must act. */
export function reportedError({ ref, object, message }: Fault): Finding {
  const ofCrossplane = object.role === 'claim' || object.role === 'composite';
  // The layers above the root name the kind and the resource, which may well be a token or a quota.
  const { step, root } = unwrapError(message);
  const requested =
    !ofCrossplane &&
    OF_THE_REQUEST.test(root) &&
    !OF_THE_PLATFORM.test(`${step}${root}`);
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
    params: { wrapped: wrapped && named(wrapped) },
    remedy: requested
      ? 'the requester must change the request'
      : 'the platform team must look into it',
  };
}
