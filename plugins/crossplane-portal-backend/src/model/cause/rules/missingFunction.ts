import { named, type CauseRule } from '../Finding';

const MISSING =
  /cannot find an active FunctionRevision|has an empty status\.endpoint|does not have a valid function pipeline/;

export const missingFunction: CauseRule = ({ ref, message }) => {
  if (!MISSING.test(message)) return undefined;
  const name = /\bfunction "([^"]+)"/i.exec(message)?.[1];
  return {
    code: 'missing-function',
    title: 'A function is missing',
    actor: 'platform',
    object: ref,
    claim: `${named(ref)} needs ${name ? `the function ${name}, which` : 'a function that'} is not installed or not usable`,
    quote: /cannot find an active FunctionRevision/.exec(message)?.[0],
    detail: message,
    params: { function: name },
    remedy: 'the platform team must install it',
    shared: name,
  };
};
