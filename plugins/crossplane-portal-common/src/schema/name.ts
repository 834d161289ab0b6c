import { refusal, type Refusal } from '../refusals';

const LABEL = '[a-z0-9]([-a-z0-9]*[a-z0-9])?';
const SUBDOMAIN = new RegExp(`^${LABEL}(\\.${LABEL})*$`);

function suggestName(name: string, maxLength: number): string {
  return name
    .slice(0, 1000)
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .toLowerCase()
    .replace(/[^a-z0-9]+/g, '-')
    .replace(/^-/, '')
    .slice(0, maxLength)
    .replace(/-$/, '');
}

/**
 * Says what is wrong with a resource's name, and suggests one that would do.
 * The caller trims the name first.
 * @public
 */
export function validateName(
  name: string,
  maxLength = 63,
): Refusal | undefined {
  if (name === '') return refusal('name-missing');
  if (name.length <= maxLength && SUBDOMAIN.test(name)) return undefined;
  const rule =
    name.length > maxLength
      ? refusal('name-too-long', { limit: maxLength, length: name.length })
      : refusal('name-malformed');
  const suggestion = suggestName(name, maxLength);
  return suggestion
    ? refusal('name-with-suggestion', { problem: rule, suggestion })
    : rule;
}
