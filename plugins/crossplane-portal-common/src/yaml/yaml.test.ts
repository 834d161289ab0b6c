import * as fc from 'fast-check';
import { parse } from 'yaml';
import { checkLimits } from '../schema';
import { parseYaml, toYaml } from '.';

describe('toYaml', () => {
  it.each([
    'OFF',
    'N',
    'no',
    '1.20',
    '012',
    '0o17',
    '1_000',
    '12:30',
    '2030-01-31',
    '~',
    '',
    '<<',
  ])('quotes the text "%s", as a value and as a key', text => {
    expect(toYaml({ [text]: text })).toBe(`"${text}": "${text}"\n`);
  });

  it('does not depend on the order of keys', () => {
    expect(toYaml({ b: 1, a: [] })).toBe('a: []\nb: 1\n');
  });

  it('is read back unchanged, by YAML 1.1 and 1.2 too', async () => {
    const unit = fc.constantFrom(
      ...' \n\t\r\u0085\u00a0\u2028#:-.“”"\'\\0e1yn<',
    );
    const awkward = fc.string({ unit });
    const values = fc.oneof(fc.jsonValue(), fc.dictionary(awkward, awkward));
    await fc.assert(
      fc.property(values, generated => {
        const value = JSON.parse(JSON.stringify({ value: generated }));
        fc.pre(!checkLimits(value));
        const text = toYaml(value);
        expect(parseYaml(text)).toEqual({ value });
        expect(parse(text, { version: '1.1' })).toEqual(value);
        expect(parse(text)).toEqual(value);
      }),
      { seed: 4, numRuns: 1500 },
    );
  }, 60_000);
});

describe('parseYaml', () => {
  it.each([
    '\ufeffa: 1\r\nb: [x]\r\n',
    '---\n# note\na: 1 # one\nb:\n- x\n---\n',
    '    a: 1\n    b: [x]',
    '{\n\t"a": 1,\n\t"b": ["x"]\n}',
    '```yaml\na: 1\nb: [x]\n```\n',
    '<<: {a: 1}\nb: [x]',
  ])('reads %j like clean YAML', text => {
    expect(parseYaml(text)).toEqual({ value: { a: 1, b: ['x'] } });
  });

  it('reads scalars as kubectl does', () => {
    expect(
      parseYaml('on: [no, 012, 2030-01-31, 12:30, e3, !!str 1]').value,
    ).toEqual({
      on: [false, 10, '2030-01-31', '12:30', 'e3', '1'],
    });
  });

  const bomb = [...'bcdefghi']
    .map((name, i) => `${name}: &${name} [${`*${'abcdefgh'[i]},`.repeat(9)}]`)
    .join('\n');

  it.each([
    ['a tab', 'a:\n\tb: 1', /^Line 2: .*tabs/],
    ['two documents', 'a: 1\n---\nb: 2', /^Line 2: A second document/],
    ['a repeated key', 'a: 1\nb: 2\na: 3', /^Line 3: .*"a" appears twice/],
    ['an int64', 'a: 1\nid: 9007199254740993', /^Line 2: .*exactly/],
    ['a non-breaking space', 'a:\n\u00a0\u00a0b: 1', /^Line 2: .*non-breaking/],
    ['one after a key', 'a:\u00a01\nb: 1', /^Line 1: .*non-breaking/],
    [
      'a here-document',
      'cat <<EOF | kubectl apply -f -\na: 1\nEOF',
      /^Line 1: .*shell command.*EOF/,
    ],
    [
      'one after a comment',
      "# go\nk apply -f - <<'END'\na: 1\nEND",
      /^Line 2: .*shell command/,
    ],
    ['its last line', 'a: 1\nEOF\n', /^Line 2: EOF ends a shell/],
    ['a prompt', '$ kubectl get db -o yaml\na: 1', /^Line 1: .*shell command/],
    ['a Helm value', 'a: 1\nb: {{ .Values.b | quote }}', /^Line 2: .*Helm/],
    [
      'a Helm value with a suffix',
      'a: {{ include "x" . }}-db\nb: 1',
      /^Line 1: .*Helm/,
    ],
    [
      'a Helm condition',
      '{{- if .Values.on }}\na: 1\n{{- end }}',
      /^Line [13]: .*Helm/,
    ],
    [
      'a Helm block',
      'a:\n  {{- toYaml .Values.a | nindent 2 }}\nb: 1',
      /^Line 2: .*Helm/,
    ],
    [
      'a mistake beside quoted braces',
      'a: 1\na: "{{ x }}"',
      /^Line 2: .*twice/,
    ],
    [
      'a comment of JSONC',
      '// mine\n{"a": 1}',
      /^Line 1: A comment starts with #/,
    ],
    ['an alias bomb', `a: &a [x]\n${bomb}`, /aliases/],
    ['a circular alias', '&a [*a]', /64 levels/],
    ['deep nesting', '['.repeat(500_000), /64 levels/],
    ['a huge text', `a: ${'x'.repeat(1 << 20)}`, /1 MiB/],
  ])('refuses %s', (_, text, message) => {
    expect(parseYaml(text).error).toMatch(message);
  });

  it.each([
    '*hunter2',
    '!hunter2',
    '!!hunter2',
    '!a!hunter2',
    '!hunter2!',
    '!<hunter2',
    '|hunter2',
    '>hunter2',
    ']hunter2',
    '@hunter2',
    '%hunter2',
    '"a" hunter2',
    '"\\Uhunter2"',
  ])('asks for quotes around %s, and does not repeat it', password => {
    const { error } = parseYaml(`a: &a 1\nb: *a\npassword: ${password}\n`);
    expect(error).toMatch(/^Line 3: .*quotes/);
    expect(error).not.toContain('hunt');
  });
});
