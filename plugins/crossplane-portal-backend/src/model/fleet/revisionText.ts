/*
 * A revision as the lines that people compare. A template is one long string, so
 * it is redacted line by line, where a spec's value would be hidden whole.
 */
import {
  REDACTED,
  replaceSecrets,
  type JsonObject,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import { stringify } from 'yaml';
import { objectAt } from '../kubeObject';
import { secretValuesIn } from '../redaction';

const OWN_LABELS = /^crossplane\.io\/composition-(name|hash)$/;
const COPY = 'kubectl.kubernetes.io/last-applied-configuration';
const KEY = /^([\s-]*["']?[\w./-]+["']?\s*[:=]\s*)(\S.*)?$/;
/** A line whose whole value is filled in when it is rendered, from no literal. */
const TEMPLATED = /^[^:]+:\s*"?\{\{-?\s*[.$][^"`{}]*\}\}"?\s*$/;

const indentOf = (line: string) => line.search(/\S|$/);

function hide(line: string): string {
  const [, key = line.slice(0, indentOf(line))] = KEY.exec(line) ?? [];
  return key + REDACTED;
}

function redactDocument(document: string): string {
  const isSecret = /\bkind"?: ?"?Secret\b/.test(document);
  let dataIndent: number | undefined;
  const lines = document.split('\n').map(line => {
    if (!line.trim() || /^\s*\{\{.*\}\}\s*$/.test(line)) return line;
    if (dataIndent !== undefined && indentOf(line) > dataIndent)
      return TEMPLATED.test(line) ? line : hide(line);
    dataIndent = undefined;
    if (isSecret && /\b(data|stringData)"?:/.test(line)) {
      dataIndent = indentOf(line);
      return /:\s*$/.test(line) ? line : hide(line);
    }
    return secretValuesIn({ line }).length ? hide(line) : line;
  });
  return lines.join('\n');
}

function redactText(text: string, isTemplate: boolean): string {
  return isTemplate && !text.includes('PRIVATE KEY-----')
    ? text
        .split(/^(?=\s*---)/m)
        .map(redactDocument)
        .join('')
    : REDACTED;
}

/** What a revision has of its Composition. */
export function authoredIn(revision: JsonObject): JsonObject {
  const { revision: _, ...spec } = objectAt(revision, 'spec');
  const some = (field: string, keep: (key: string) => boolean) => {
    const entries = Object.entries(objectAt(revision, 'metadata', field));
    const kept = entries.filter(([key]) => keep(key));
    return kept.length ? { [field]: Object.fromEntries(kept) } : undefined;
  };
  return {
    metadata: {
      ...some('labels', key => !OWN_LABELS.test(key)),
      ...some('annotations', key => key !== COPY),
    },
    spec,
  };
}

export function shownLinesOf(revision: JsonObject): string[] {
  const shown = replaceSecrets(undefined, authoredIn(revision), (text, path) =>
    redactText(text, /^(templates?|source)$/.test(String(path.at(-1)))),
  );
  // Not `toYaml`, which for safety's sake puts some templates on one line.
  const text = stringify(shown, {
    sortMapEntries: true,
    lineWidth: 0,
    blockQuote: 'literal',
  });
  return text.split('\n').slice(0, -1);
}
