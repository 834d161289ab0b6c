import { columnValue } from './printerColumns';

const object = {
  metadata: { annotations: { 'crossplane.io/external-name': 'db-7' } },
  spec: { size: 0, zones: ['a', 'b'] },
  status: {
    conditions: [
      { type: 'Synced', status: 'True' },
      { type: 'Ready', status: 'False' },
    ],
  },
};

it.each([
  ['.spec.size', 0],
  ['.spec.zones', ['a', 'b']],
  ['.spec.zones[1]', 'b'],
  ['.spec.zones[-1]', 'b'],
  ['.spec.zones[*]', 'a'],
  [".status.conditions[?(@.type=='Ready')].status", 'False'],
  ['.status.conditions[?(@.type != "Ready")].status', 'True'],
  ['.metadata.annotations.crossplane\\.io/external-name', 'db-7'],
  [".metadata.annotations['crossplane\\.io/external-name']", 'db-7'],
  ['.spec.absent.deeper', undefined],
  ['.spec.constructor', undefined],
  ['.spec[oops', undefined],
])('%s', (path, value) => {
  expect(columnValue(object, path)).toEqual(value);
});
