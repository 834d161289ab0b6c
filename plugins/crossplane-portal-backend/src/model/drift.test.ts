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

const driftsIn = (field: string, desired: JsonValue, observed: JsonValue) =>
  driftOf({ [field]: desired }, { [field]: observed }).some(
    ({ drifted: differs }) => differs,
  );
const policy = (...Statement: JsonValue[]) => JSON.stringify({ Statement });

it.each<[string, JsonValue, JsonValue]>([
  ['engineVersion', '16', '16.4'],
  ['engineVersion', '6.x', '6.2.6'],
  ['minMasterVersion', '1.30', '1.30.5-gke.1014001'],
  ['location', 'West Europe', 'westeurope'],
  [
    'geoLocation',
    [{ location: 'West US 2' }, { location: 'UK South' }],
    [{ location: 'uksouth' }, { location: 'westus2' }],
  ],
  ['maintenanceWindow', 'Mon:01:00-Mon:03:00', 'mon:01:00-mon:03:00'],
  ['schedule', 'Mon:01:00', 'mon:01:00'],
  ['protocol', 'TCP', 'tcp'],
  [
    'subnetId',
    '/subscriptions/1/resourceGroups/A',
    '/subscriptions/1/resourcegroups/a',
  ],
  ['name', 'Shop.example.org.', 'shop.example.org'],
  [
    'network',
    'shop',
    'https://www.googleapis.com/compute/v1/projects/p/global/networks/shop',
  ],
  ['expiry', '2030-01-01T01:00:00+01:00', '2030-01-01T00:00:00Z'],
  ['publicKey', 'ssh-ed25519 AAAA\n', 'ssh-ed25519 AAAA'],
  [
    'policy',
    policy({ Action: ['b', 'a'], Resource: ['*'] }),
    policy({ Action: ['a', 'b'], Resource: '*' }),
  ],
])('%s: %j observed as %j is a respelling', (field, desired, observed) => {
  expect(driftsIn(field, desired, observed)).toBe(false);
});

it.each<[string, JsonValue, JsonValue]>([
  ['engineVersion', '16', '17.1'],
  ['engineVersion', '16.4', '16'],
  ['version', '1.2', '1.20'],
  ['size', 16, 16.4],
  ['location', 'West Europe', 'northeurope'],
  ['maintenanceWindow', 'Mon:01:00', 'tue:01:00'],
  ['description', 'Orders', 'orders'],
  ['key', 'Index.html', 'index.html'],
  ['tags', { region: 'West Europe' }, { region: 'westeurope' }],
  ['tags', { version: '1' }, { version: '1.1' }],
  ['network', 'shop', 'projects/p/global/networks/workshop'],
  ['policy', policy({ Action: ['a'] }), policy({ Action: ['a', 'b'] })],
  ['command', '["a","b"]', '["b","a"]'],
])('%s: %j observed as %j is drift', (field, desired, observed) => {
  expect(driftsIn(field, desired, observed)).toBe(true);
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
  [
    {
      forProvider: {
        manifest: {
          metadata: {
            annotations: { 'services.k8s.aws/deletion-policy': 'retain' },
          },
        },
      },
    },
    {},
    true,
  ],
  [{ managementPolicy: 'ObserveCreateUpdate' }, {}, true],
  [{}, { 'serviceoperator.azure.com/reconcile-policy': 'manage' }, false],
])(
  'with the spec %j and the annotations %j, staying in the cloud is %s',
  (spec, annotations, expected) => {
    expect(
      isOrphaning(kubeObject({ metadata: { name: 'a', annotations }, spec })),
    ).toBe(expected);
  },
);

it('finds drift in a long list, unless its blocks are too far out of order', () => {
  const ports = Array.from({ length: 1000 }, (_, i) => i);
  const changed = ports.map(port => (port === 900 ? -1 : port));
  const blocks = (list: number[]) => list.map(port => ({ port }));
  expect(drifted(ports, [...changed].reverse())).toEqual(['field']);
  expect(drifted(blocks(ports), blocks(changed))).toEqual(['field']);
  expect(drifted(blocks(ports), blocks(changed).reverse())).toEqual([]);
});
