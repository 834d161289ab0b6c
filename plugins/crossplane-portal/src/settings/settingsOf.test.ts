import { specField } from '@crossplane-portal/plugin-crossplane-portal-common';
import { authoredPartOf, settingsOf } from './settingsOf';

const schema = {
  type: 'object',
  properties: {
    size: { type: 'integer', 'x-ui-order': 2 },
    zone: { type: 'string', 'x-ui-order': 1 },
    marker: { type: 'string', 'x-ui-hidden': true },
    rules: { type: 'array', items: { type: 'object' } },
  },
};
const listed = spec =>
  settingsOf(authoredPartOf(spec, schema), specField(schema)).map(
    ({ path, value }) => [path.join('.'), value],
  );

it("lists settings in the form's order, and those that it does not know last", () => {
  expect(listed({ extra: ['a', 'b'], size: 40, zone: 'b' })).toEqual([
    ['zone', 'b'],
    ['size', 40],
    ['extra', ['a', 'b']],
  ]);
});

it("leaves out hidden fields and Crossplane's own", () => {
  expect(listed({ marker: 'x', crossplane: { compositionRef: {} } })).toEqual(
    [],
  );
});

it('opens a list of objects, and keeps an empty object', () => {
  expect(listed({ rules: [{ port: 1 }, {}] })).toEqual([
    ['rules.0.port', 1],
    ['rules.1', {}],
  ]);
});
