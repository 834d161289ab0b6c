import { fireEvent, screen } from '@testing-library/react';
import { splitSecretInputs, withSecretInputs } from '../secretInputs';
import { renderEditor } from './__testUtils__/renderEditor';
import { click, input, type } from './__testUtils__/userActions';

const text = { type: 'string' };
const object = (properties, more = {}) => ({
  type: 'object',
  properties,
  ...more,
});

jest.setTimeout(60_000);

it('renders only the field that is typed in', () => {
  const rendered = [];
  const Spy = ({ schema, value, onChange, inputProps }) => {
    rendered.push(schema.title);
    return (
      <input
        {...inputProps}
        value={value ?? ''}
        onChange={e => onChange(e.target.value)}
      />
    );
  };
  const spied = title => ({ ...text, title, 'x-ui-widget': 'spy' });
  const schema = object({
    a: spied('A'),
    parameters: object({ b: spied('B'), c: spied('C') }),
    folded: object({ d: spied('D') }),
  });
  const editor = renderEditor(schema, {}, { widgets: { spy: Spy } });
  expect(new Set(rendered.splice(0))).toEqual(new Set(['A', 'B', 'C']));

  type('B', 'x');
  expect(rendered).toEqual(['B']);
  expect(editor.value).toEqual({ parameters: { b: 'x' } });
});

it('drops an optional object with its last value', () => {
  const editor = renderEditor(
    object({ backup: object({ bucket: text }, { required: ['bucket'] }) }),
  );
  type('Bucket', 'b');
  type('Bucket', '');
  expect(editor.value).toEqual({});
  expect(editor.handle.current.isValid()).toBe(true);
});

it("keeps the rest of an object's default when one member is changed", () => {
  const limits = object(
    { cpu: text, memory: text },
    { default: { cpu: '1', memory: '2Gi' } },
  );
  const editor = renderEditor(object({ limits }));
  expect(input('Memory').placeholder).toBe('Default: 2Gi');
  type('CPU', '4');
  expect(editor.value).toEqual({ limits: { cpu: '4', memory: '2Gi' } });
});

it('can empty a list that has a default', () => {
  const editor = renderEditor(
    object({ zones: { type: 'array', items: text, default: ['a', 'b'] } }),
  );
  click('Change the default Zones');
  click('Move Zones 2 up');
  expect(editor.value).toEqual({ zones: ['b', 'a'] });
  click('Remove Zones 1');
  click('Remove Zones 1');
  expect(editor.value).toEqual({ zones: [] });
});

it('keeps the value of a map row while its key is retyped', () => {
  const pools = {
    type: 'object',
    additionalProperties: object({ size: { type: 'integer' } }),
  };
  const editor = renderEditor(object({ pools }), { pools: { a: { size: 1 } } });
  type('Pools 1 key', '');
  expect(editor.handle.current.isValid()).toBe(false);
  type('Size', '2');
  type('Pools 1 key', '__proto__');
  expect(JSON.stringify(editor.value)).toBe(
    '{"pools":{"__proto__":{"size":2}}}',
  );
  expect(editor.handle.current.isValid()).toBe(true);
});

it('keeps the types of enum values and the text of a number being typed', () => {
  const editor = renderEditor(
    object({
      level: { type: 'integer', enum: [0, 1] },
      ratio: { type: 'number' },
    }),
  );
  type('Level', '0');
  type('Ratio', '1.0');
  expect(input('Ratio').value).toBe('1.0');
  expect(editor.value).toEqual({ level: 0, ratio: 1 });
});

it('keeps the line breaks of a pasted certificate', () => {
  const editor = renderEditor(object({ cert: text }));
  fireEvent.paste(input('Cert'), {
    clipboardData: { getData: () => 'a\r\nb\r\n' },
  });
  expect(editor.value).toEqual({ cert: 'a\nb\n' });
});

it('sends only the chosen alternative, and remembers the other', () => {
  const oneOf = [{ required: ['git'] }, { required: ['image'] }];
  const editor = renderEditor(
    object({ git: text, image: object({ tag: text }) }, { oneOf }),
    { git: 'g' },
  );
  const choose = index =>
    fireEvent.click(document.querySelectorAll('[type=radio]')[index]);
  choose(1);
  expect(editor.value).toEqual({ image: {} });
  choose(0);
  expect(editor.value).toEqual({ git: 'g' });
});

it('edits the declared and the other fields of an open object side by side', () => {
  const values = object(
    { tag: text },
    { 'x-kubernetes-preserve-unknown-fields': true },
  );
  const editor = renderEditor(object({ values }));
  type('Other fields', 'replicas: 2 # two');
  type('Tag', 'v1');
  expect(editor.value).toEqual({ values: { tag: 'v1', replicas: 2 } });
  expect(input('Other fields').value).toBe('replicas: 2 # two');
});

it('shows an unknown or hidden field that is in the way', () => {
  const size = { type: 'integer', 'x-ui-hidden': true };
  const editor = renderEditor(object({ size }), { size: 'big', colour: 'red' });
  type('Size', '1');
  click('Remove');
  expect(editor.value).toEqual({ size: 1 });
});

it("shows a server's error inside free-form data on its box, until that changes", () => {
  const errors = [{ path: ['spec', 'values', 'a'], message: 'Too low.' }];
  const schema = object({
    values: { 'x-kubernetes-preserve-unknown-fields': true },
  });
  renderEditor(schema, { values: { a: 1 } }, { errors });
  expect(screen.queryByText('a: Too low.')).not.toBeNull();
  type('Values', 'a: 2');
  expect(screen.queryByText('a: Too low.')).toBeNull();
});

it('takes a password in place of a Secret reference', () => {
  const reference = object(
    { name: text, key: text },
    { required: ['name', 'key'] },
  );
  const paths = [['spec', 'passwordSecretRef']];
  const schema = object(
    { passwordSecretRef: reference },
    { required: ['passwordSecretRef'] },
  );
  const editor = renderEditor(withSecretInputs(schema, paths));
  expect(editor.handle.current.isValid()).toBe(false);
  type('Password', 'hunter2');
  expect(input('Password').type).toBe('password');
  expect(editor.handle.current.isValid()).toBe(true);
  expect(splitSecretInputs(editor.value, paths)).toEqual({
    spec: {},
    secretInputs: [{ path: paths[0], value: 'hunter2' }],
  });

  click('Use an existing Secret instead');
  type('Name', 'mine');
  expect(splitSecretInputs(editor.value, paths)).toEqual({
    spec: { passwordSecretRef: { name: 'mine' } },
  });
});
