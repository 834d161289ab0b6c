import { named, type CauseRule } from '../Finding';

/** One for each of the three ways in which upjet runs Terraform. */
const REFUSED =
  /refuse to update the external resource|require resource replacement|prevent_destroy/;

export const refusedReplacement: CauseRule = ({ ref, object, message }) => {
  // The text may be in `LastAsyncOperation` while `Synced` has only a summary.
  const detail = [
    message,
    ...object.conditions.flatMap(
      condition => (condition.status === 'False' && condition.message) || [],
    ),
  ].find(text => REFUSED.test(text));
  if (!detail) return undefined;
  return {
    code: 'refused-replacement',
    title: 'A change would replace a resource',
    actor: 'requester',
    object: ref,
    claim: `The last change would replace ${named(ref)}, which its provider refuses to do`,
    quote: /cannot change the value of the argument.*/s.exec(detail)?.[0],
    detail,
    remedy: 'the requester must undo the change, or request a new resource',
  };
};
