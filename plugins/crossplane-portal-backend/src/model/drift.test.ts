import type { JsonValue } from '@crossplane-portal/plugin-crossplane-portal-common';
import { driftOf } from './drift';
import { kubeObject } from './kubeObject';
import { isOrphaning } from './managedResource';

const drifted = (desired: JsonValue, observed: JsonValue) =>
  driftOf({ field: desired }, { field: observed })
    .filter(field => field.drifted)
    .map(({ path }) => path.join('.'));

it.each<[string, JsonValue, JsonValue]>([
  ['a number as text', 20, '20'],
  ['null', 'a', null],
  ['a key on one side', { a: 1, b: 2 }, { a: 1, constructor: 3 }],
  ['a reordered list', ['a', 'b'], ['b', 'a']],
  [
    'reordered blocks with computed fields',
    [{ port: 1 }, { port: 2 }],
    [
      { port: 2, id: 'x' },
      { port: 1, id: 'y' },
    ],
  ],
  ['a block as a list of one', { size: 1 }, [{ size: 1 }]],
  ['a reformatted policy', '{"a": 1, "b": [2]}', '{"b":[2],"a":1}'],
])('%s is not drift', (_, desired, observed) => {
  expect(drifted(desired, observed)).toEqual([]);
});

it.each<[JsonValue, JsonValue, string]>([
  [false, true, 'field'],
  [0, 5, 'field'],
  ['', 'a', 'field'],
  ['1.20', '1.2', 'field'],
  [[], ['a'], 'field'],
  [['a', 'a'], ['a', 'b'], 'field'],
  ['{"a": 1}', '{"a": 2}', 'field'],
  [{ tags: { 'a.b': 'x' } }, { tags: { 'a.b': 'y' } }, 'field.tags.a.b'],
  [[{ size: 1, name: 'a' }], [{ size: 2, name: 'a' }], 'field.0.size'],
])('%j against %j is drift', (desired, observed, path) => {
  expect(drifted(desired, observed)).toEqual([path]);
});

it.each<[JsonValue, JsonValue, boolean]>([
  [{}, {}, false],
  [{ managementPolicies: ['Observe'] }, {}, true],
  [{ managementPolicies: ['*'], deletionPolicy: 'Orphan' }, {}, true],
  [
    { managementPolicies: ['Observe', 'Delete'], deletionPolicy: 'Orphan' },
    {},
    false,
  ],
  [{}, { 'services.k8s.aws/deletion-policy': 'retain' }, true],
  [{}, { 'serviceoperator.azure.com/reconcile-policy': 'manage' }, false],
])(
  'with the spec %j and the annotations %j, staying in the cloud is %s',
  (spec, annotations, expected) => {
    expect(
      isOrphaning(kubeObject({ metadata: { name: 'a', annotations }, spec })),
    ).toBe(expected);
  },
);
