import { named, type CauseRule } from '../Finding';

const FAILED = /pipeline step "([^"]+)"(?: returned a fatal result)?: (.*)/s;

export const failingFunction: CauseRule = ({ ref, message }) => {
  const [, step, quote] = FAILED.exec(message) ?? [];
  if (!step) return undefined;
  return {
    code: 'failing-function',
    title: 'A function fails',
    actor: 'platform',
    object: ref,
    claim: `The function in step ${step} fails for ${named(ref)}`,
    quote,
    detail: message,
    params: { step },
    remedy: 'the platform team must fix the function or the Composition',
  };
};
