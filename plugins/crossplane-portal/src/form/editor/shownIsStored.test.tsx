import { REDACTED } from '@crossplane-portal/plugin-crossplane-portal-common';
import { cleanup, fireEvent, screen } from '@testing-library/react';
import { withSecretsEmptied } from '../emptied';
import { renderEditor } from './__testUtils__/renderEditor';
import { click, input, shows, type } from './__testUtils__/userActions';

const text = { type: 'string' };
const number = { type: 'integer' };
const object = (properties, more = {}) => ({
  type: 'object',
  properties,
  ...more,
});
const list = (items, more = {}) => ({ type: 'array', items, ...more });
const valid = editor => editor.handle.current.isValid();
const all = label => screen.getAllByLabelText(label, { selector: 'input' });
const fill = (element, value) =>
  fireEvent.change(element, { target: { value } });

jest.setTimeout(60_000);

describe('defaults', () => {
  const enabled = { type: 'boolean', default: true };
  const backup = object({ enabled, bucket: text });

  it('are not shown in an optional section until it is set', () => {
    const editor = renderEditor(object({ backup }));
    expect(shows('Default: Yes')).toBe(false);
    type('Bucket', 'b');
    expect(shows('Default: Yes')).toBe(true);
    type('Bucket', '');
    expect(shows(/its defaults do not apply/)).toBe(true);
    click('Use Backup with its defaults');
    expect([editor.value, shows('Default: Yes')]).toEqual([
      { backup: {} },
      true,
    ]);
  });

  it.each([
    ['required', object({ backup }, { required: ['backup'] })],
    ['defaulted', object({ backup: { ...backup, default: {} } })],
  ])('are shown in a %s section', (_, schema) => {
    renderEditor(schema);
    expect([shows('Default: Yes'), shows(/do not apply/)]).toEqual([
      true,
      false,
    ]);
  });
});

describe('locks in a keyed list', () => {
  const frozen = {
    ...text,
    'x-kubernetes-validations': [{ rule: 'self == oldSelf' }],
  };
  const schema = object({
    disks: list(object({ id: frozen, zone: frozen }, { required: ['id'] }), {
      'x-kubernetes-list-type': 'map',
      'x-kubernetes-list-map-keys': ['id'],
    }),
  });
  const base = {
    disks: [
      { id: 'a', zone: 'z1' },
      { id: 'b', zone: 'z2' },
    ],
  };
  const locks = label => all(label).map(element => element.disabled);

  it('follow the key, and never catch a key that is being typed', () => {
    renderEditor(schema, base, { base });
    click('Remove Disks 1');
    click('Add to Disks');
    expect(locks('Zone')).toEqual([true, false]);
    fill(all('ID')[1], 'a');
    expect([locks('ID'), locks('Zone')]).toEqual([
      [true, false],
      [true, false],
    ]);
  });

  it('leave a field open that YAML has changed, so that it can be put right', () => {
    renderEditor(schema, { disks: [{ id: 'b', zone: 'z1' }] }, { base });
    expect(locks('Zone')).toEqual([false]);
  });
});

describe('a blank row', () => {
  it.each([
    ['text', text],
    ['numbers', number],
    ['choices', { ...text, enum: ['a'] }],
    ['objects', object({ from: text })],
    ['anything', { 'x-kubernetes-preserve-unknown-fields': true }],
  ])('in a list of %s holds the form back', (_, items) => {
    const editor = renderEditor(
      object({ rules: list(items) }),
      {},
      { showAllErrors: true },
    );
    click('Add to Rules');
    expect([valid(editor), shows('Fill in this row, or remove it.')]).toEqual([
      false,
      true,
    ]);
  });

  it('is sent only when it is set to empty', () => {
    const editor = renderEditor(object({ args: list(text) }), { args: ['a'] });
    type('Args 1', '');
    expect(valid(editor)).toBe(false);
    click('Options for Args 1');
    click('Set to empty');
    expect([valid(editor), editor.value]).toEqual([true, { args: [''] }]);
  });
});

it("reads a map's key without the spaces around it", () => {
  const tags = { type: 'object', additionalProperties: text };
  const editor = renderEditor(object({ tags }), { tags: { owner: 'a' } });
  click('Add to Tags');
  type('Tags 2 key', 'owner ');
  expect([valid(editor), shows('Another row has this key.')]).toEqual([
    false,
    true,
  ]);
  type('Tags 2 key', 'owner team\u00a0');
  expect(editor.value).toEqual({ tags: { owner: 'a', 'owner team': '' } });
  fireEvent.blur(input('Tags 2 key'));
  expect(input('Tags 2 key').value).toBe('owner team');
});

it('tells a pasted number from the text that an enum wants', () => {
  const schema = object({ version: { ...text, enum: ['15', '16'] } });
  const editor = renderEditor(schema, { version: 15 });
  expect([...input('Version').options].map(option => option.text)).toEqual([
    'Not set',
    '15',
    '16',
    '15 (not allowed)',
  ]);
  expect([valid(editor), shows(/Must be text/)]).toEqual([false, true]);
});

describe("a server's error about two fields", () => {
  const rule = "self.flavor != 'small' || self.disk.size <= 200";
  const spec = { flavor: 'small', disk: { size: 300 } };
  const schemaWith = wording =>
    object(
      { flavor: text, note: text, disk: object({ size: number, label: text }) },
      {
        'x-kubernetes-validations': [
          { rule, fieldPath: '.disk.size', ...wording },
        ],
      },
    );
  const refusal = () => [
    { path: ['spec', 'disk', 'size'], message: 'Too big.' },
  ];

  it.each([{ message: 'Too big.' }, {}])(
    'goes when the other one changes, and not before: %j',
    wording => {
      renderEditor(schemaWith(wording), spec, { errors: refusal() });
      type('Note', 'x');
      type('Label', 'x');
      expect(shows('Too big.')).toBe(true);
      type('Flavor', 'large');
      expect(shows('Too big.')).toBe(false);
    },
  );

  it('stays away once it was mended in the other view', () => {
    const errors = refusal();
    renderEditor(schemaWith({}), spec, { errors });
    cleanup();
    renderEditor(schemaWith({}), { ...spec, flavor: 'large' }, { errors });
    expect(shows('Too big.')).toBe(false);
  });
});

describe('a masked value that a draft did not keep', () => {
  const schema = object({ env: list(object({ name: text, value: text })) });
  const env = [
    { name: 'MODE', value: 'fast' },
    { name: 'MAX_TOKEN', value: '4096' },
    { name: 'DB_PASSWORD', value: 'hunter2' },
  ];
  const marks = () =>
    all('Value').map(element => element.getAttribute('aria-invalid'));

  it('is marked on its own row until it is filled or confirmed', () => {
    const editor = renderEditor(schema, withSecretsEmptied(schema, { env }));
    expect(all('Value').map(element => element.value)).toEqual([
      'fast',
      '',
      '',
    ]);
    click('Remove Env 1');
    expect(marks()).toEqual(['true', 'true']);
    fill(all('Value')[0], '4096');
    expect([marks(), valid(editor)]).toEqual([['false', 'true'], false]);
    click('Leave Value empty');
    expect([valid(editor), editor.value]).toEqual([
      true,
      { env: [env[1], { name: 'DB_PASSWORD' }] },
    ]);
  });

  it('does not fall back to the stored one unasked, in an edit', () => {
    const base = { env: [{ name: 'DB_PASSWORD', value: REDACTED }] };
    const editor = renderEditor(
      schema,
      withSecretsEmptied(schema, { env: [env[2]] }),
      { base },
    );
    expect(valid(editor)).toBe(false);
    click('Keep the stored Value');
    expect([valid(editor), editor.value]).toEqual([true, base]);
  });

  it('is named inside free-form data', () => {
    const open = object({
      values: { 'x-kubernetes-preserve-unknown-fields': true },
    });
    const values = { url: 'postgres://app:hunter2@db/app' };
    const editor = renderEditor(open, withSecretsEmptied(open, { values }));
    expect([
      valid(editor),
      shows(/^url: This masked value was not kept/),
    ]).toEqual([false, true]);
  });
});
