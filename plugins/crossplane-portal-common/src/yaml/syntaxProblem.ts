import type { YAMLError } from 'yaml';

export const NEEDS_QUOTES =
  'If a value starts with a symbol such as *, !, | or >, put it in quotes.';
export const UNSUPPORTED_TAG =
  'YAML takes what starts with ! for a tag, and this one is not supported. If it is text, put it in quotes.';

/**
 * Says what is wrong without repeating the text, as the library's own words can. That text may be
 * a password, and the problem is shown on pages and kept in logs.
 */
export function syntaxProblem({ code, message }: YAMLError): string {
  switch (code) {
    case 'TAB_AS_INDENT':
      return 'Indent with spaces, not tabs.';
    case 'TAG_RESOLVE_FAILED':
      return UNSUPPORTED_TAG;
    case 'BAD_SCALAR_START':
      return 'This value starts with a symbol that YAML reserves. Put it in quotes.';
    case 'BAD_DQ_ESCAPE':
      return 'In double quotes, a backslash starts an escape. Use single quotes.';
    case 'UNEXPECTED_TOKEN':
      return `${message.replace(/\b: .*/s, '')}. ${NEEDS_QUOTES}`;
    default:
      return `${message}.`;
  }
}
