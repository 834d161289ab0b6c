import {
  Composer,
  isScalar,
  Lexer,
  Parser,
  Scalar,
  visit,
  type CST,
  type Document,
} from 'yaml';
import {
  byteLength,
  checkLimits,
  INEXACT,
  isExact,
  MAX_BYTES,
  MAX_DEPTH,
  TOO_DEEP,
  TOO_LARGE,
} from '../schema/limits';
import type { JsonValue } from '../wire/json';
import { foreignSyntaxIn } from './foreignSyntax';
import { readPlainScalar } from './scalars';
import { NEEDS_QUOTES, syntaxProblem, UNSUPPORTED_TAG } from './syntaxProblem';

/**
 * `value` is absent for a text that holds only comments or nothing.
 * @public
 */
export type ParsedYaml =
  | { value: JsonValue | undefined; error?: undefined }
  | { value?: undefined; error: string };

const ODD_SPACE = 'Replace the non-breaking or invisible space by a plain one.';

class Refusal extends Error {
  constructor(
    message: string,
    readonly offset?: number,
  ) {
    super(message);
  }
}

/** Stops at too deep a nesting before anything recurses into it. */
function* tokensOf(text: string): Generator<CST.Token> {
  const parser = new Parser();
  for (const lexeme of new Lexer().lex(text)) {
    yield* parser.next(lexeme);
    // The stack also holds the document and the scalar being read.
    if (parser.stack.length > MAX_DEPTH + 2) {
      throw new Refusal(TOO_DEEP, parser.offset);
    }
  }
  yield* parser.end();
}

function onlyDocument(text: string): Document.Parsed | undefined {
  const composer = new Composer({
    schema: 'failsafe',
    merge: true,
    resolveKnownTags: false,
    // The library's own check takes quadratic time.
    uniqueKeys: false,
  });
  let found: Document.Parsed | undefined;
  for (const document of composer.compose(tokensOf(text))) {
    const [error] = document.errors;
    if (error) throw new Refusal(syntaxProblem(error), error.pos[0]);
    const { contents } = document;
    if (!contents || contents.range[0] === contents.range[1]) continue;
    if (found) {
      const message = 'A second document starts here. Give one at a time.';
      throw new Refusal(message, document.range[0]);
    }
    found = document;
  }
  return found;
}

function readScalar(node: Scalar, isKey: boolean): void {
  if (typeof node.value !== 'string') return;
  const refuse = (message: string) => new Refusal(message, node.range?.[0]);
  const tag = node.tag?.replace('tag:yaml.org,2002:', '!!');
  if (tag && !/^!(!(str|int|float|bool|null))?$/.test(tag)) {
    throw refuse(UNSUPPORTED_TAG);
  }
  if (tag ? tag === '!!str' || tag === '!' : node.type !== Scalar.PLAIN) return;
  // Web pages and word processors swap these in, and YAML takes them as text.
  if (/^[\u00a0\u2000-\u200b\u3000]|^[\w.-]+:\u00a0/.test(node.value)) {
    throw refuse(ODD_SPACE);
  }
  if (/^[“‘„].*[”’“]$/s.test(node.value)) {
    throw refuse('Replace the curly quotes by straight ones.');
  }
  if (isKey) return;
  node.value = readPlainScalar(node.value);
  if (typeof node.value === 'number' && !isExact(node.value)) {
    throw refuse(
      Number.isNaN(node.value)
        ? 'A number must be finite.'
        : `This number ${INEXACT}. If it is text, put it in quotes.`,
    );
  }
}

function refuseUnknownAlias(document: Document.Parsed): void {
  const anchors = new Set<string | undefined>();
  visit(document, {
    Value: (_, { anchor }) => void anchors.add(anchor),
    Alias(_, { source, range }) {
      if (anchors.has(source)) return;
      const message = `No anchor above has this name. ${NEEDS_QUOTES}`;
      throw new Refusal(message, range?.[0]);
    },
  });
}

function valueOf(document: Document.Parsed): JsonValue {
  visit(document, {
    Scalar: (position, node) => readScalar(node, position === 'key'),
    Map(_, map) {
      const seen = new Set<unknown>();
      for (const { key } of map.items) {
        if (!isScalar(key)) {
          throw new Refusal('A key must be plain text.', map.range?.[0]);
        }
        if (seen.has(key.value)) {
          const message = `The key "${key.source}" appears twice.`;
          throw new Refusal(message, key.range?.[0]);
        }
        seen.add(key.value);
      }
    },
  });
  try {
    return document.toJS({ maxAliasCount: 100 });
  } catch (error) {
    refuseUnknownAlias(document);
    const { message } = error as Error;
    throw new Refusal(
      /alias count/i.test(message)
        ? 'The YAML repeats its aliases too often. Write the values out.'
        : `${message}.`,
    );
  }
}

/**
 * Reads one YAML (or JSON) document as kubectl would, within the request limits.
 * @public
 */
export function parseYaml(
  source: string,
  /** U+FFFD is taken for a sign of the wrong encoding, unless the caller knows better. */
  { allowReplacementCharacter = false } = {},
): ParsedYaml {
  if (byteLength(source) > MAX_BYTES) return { error: TOO_LARGE };
  const text = source
    .replace(/^\ufeff/, '')
    .replace(/\r\n?/g, '\n')
    // A Markdown fence that was copied along. Its line stays, to keep the numbering.
    .replace(/^(\s*)```\w*\n([^]*\n)```\s*$/, '$1\n$2');
  try {
    const unreadable = text.search(
      allowReplacementCharacter ? /\0/ : /[\0\ufffd]/,
    );
    if (unreadable >= 0) {
      throw new Refusal('This is not UTF-8 text.', unreadable);
    }
    const document = onlyDocument(text);
    const value = document && valueOf(document);
    const error = checkLimits(value);
    return error ? { error } : { value };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (error.offset === undefined) return { error: error.message };
    const line = text.slice(0, error.offset).split('\n').length;
    const foreign = foreignSyntaxIn(text, line - 1);
    if (foreign)
      return { error: `Line ${foreign.line + 1}: ${foreign.message}` };
    const oddSpace = /[:-]\u00a0/.test(text.split('\n')[line - 1]);
    return { error: `Line ${line}: ${oddSpace ? ODD_SPACE : error.message}` };
  }
}
