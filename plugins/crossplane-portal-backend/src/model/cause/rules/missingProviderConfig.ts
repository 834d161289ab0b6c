import { groupOf } from '../../kinds';
import { named, type CauseRule } from '../Finding';

const MISSING = /\b((?:Cluster)?ProviderConfig)[\w.-]* "([^"]+)" not found/i;

export const missingProviderConfig: CauseRule = ({ ref, message }) => {
  const [quote, kind, name] = MISSING.exec(message) ?? [];
  if (!quote) return undefined;
  return {
    code: 'missing-provider-config',
    title: 'A ProviderConfig is missing',
    actor: 'platform',
    object: ref,
    claim: `${named(ref)} needs the ${kind} ${name}, which does not exist`,
    quote,
    detail: message,
    params: { configKind: kind, config: name },
    remedy: 'the platform team must create it',
    shared: `${groupOf(ref.apiVersion)} ${kind} ${name}`,
  };
};
