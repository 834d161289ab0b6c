import { specSchemaOf } from '@crossplane-portal/plugin-crossplane-portal-common';
import { effectOf, offeredAction } from './actionEffect';
import { readActions } from './actions';
import { carriedSpec, differencesOf } from './comparison';
import { withLocks } from './locks';
import { needsOf } from './needs';
import { publishingIn } from './publishing';

const text = { type: 'string' };
const object = (properties, more = {}) => ({
  type: 'object',
  properties,
  ...more,
});
const schemaOf = properties =>
  specSchemaOf({ properties: { spec: object(properties) } });
const payer = { ...text, 'x-ui-default': 'owner', 'x-ui-locked': true };

describe('withLocks', () => {
  const context = {
    name: 'x',
    namespaceObject: null,
    owner: 'us',
    environment: '',
    user: '',
  };
  const schema = schemaOf({
    rows: { type: 'array', items: object({ payer, n: text }) },
    billing: object({ payer, plan: text }, { default: { plan: 'basic' } }),
    optional: object({ payer }),
  });

  it('sets a lock in each row and beside the rest of a default, and opens no optional section', () => {
    expect(withLocks(schema, { rows: [{}, { payer: 'us' }] }, context)).toEqual(
      {
        spec: {
          rows: [{ payer: 'us' }, { payer: 'us' }],
          billing: { plan: 'basic', payer: 'us' },
        },
        errors: [],
      },
    );
  });

  it('lets an older value stay, also as its row moves, and refuses a new one', () => {
    const live = { rows: [{ payer: 'old' }], billing: { payer: 'old' } };
    const moved = { ...live, rows: [{ n: 'new' }, { payer: 'old' }] };
    expect(withLocks(schema, moved, context, live)).toEqual({
      spec: { ...live, rows: [{ n: 'new', payer: 'us' }, { payer: 'old' }] },
      errors: [],
    });
    const { errors } = withLocks(
      schema,
      { ...live, optional: { payer: 'old' } },
      context,
      live,
    );
    expect(errors).toMatchObject([{ path: ['spec', 'optional', 'payer'] }]);
  });
});

describe('actions', () => {
  const subject = {
    name: 'orders',
    spec: { size: 1, note: 'a', password: 'secret-value' },
    schema: schemaOf({ size: { type: 'integer' }, note: text, password: text }),
  };
  const action = (rest: string) =>
    readActions(`- { name: a, title: A, ${rest} }`).entries[0];
  const run = (set: string) =>
    effectOf(action(`set: { ${set} }`), subject, {}, 1_500);

  it('takes text as CEL and other values as they are, removes on null, and gives whole seconds', () => {
    expect(
      run(
        `spec.size: 5, spec.note: 'null', 'spec.tags["a.b"]': now, spec.was: '[spec.size]'`,
      ),
    ).toEqual({
      spec: {
        size: 5,
        password: 'secret-value',
        tags: { 'a.b': '1970-01-01T00:00:01Z' },
        was: [1],
      },
    });
  });

  it('cannot copy a masked value', () => {
    expect(run('spec.note: spec.password')).toEqual({
      problem: expect.stringContaining('reads a masked value'),
    });
  });

  it('fills in a request, and is not offered where its condition fails', () => {
    const request =
      'request: { offering: b.io, spec: { of: { db: name }, n: 2 } }';
    expect(offeredAction(action(request), subject)?.request).toEqual({
      offering: 'b.io',
      spec: { of: { db: 'orders' }, n: 2 },
    });
    expect(
      offeredAction(action(`when: spec.absent, ${request}`), subject),
    ).toBeUndefined();
  });
});

describe('differencesOf', () => {
  it('opens an object only as far as it must, and withholds a list with anything withheld in it', () => {
    const schema = schemaOf({
      backup: object({ days: text }),
      billing: object({ payer, plan: text }),
      users: { type: 'array', items: object({ name: text, password: text }) },
      keyRef: object({ name: text }, { 'x-ui-widget': 'secret' }),
      rotatedAt: { ...text, 'x-ui-hidden': true },
    });
    const differences = differencesOf(schema, {
      counterpart: {},
      source: {
        backup: { days: '7' },
        billing: { payer: 'us', plan: 'pro' },
        users: [{ name: 'a', password: '[redacted]' }],
        keyRef: { name: 'orders-key' },
        rotatedAt: '2030-01-01T00:00:00Z',
        newer: 1,
      },
    });
    expect(differences.map(d => `${d.path.join('.')} ${d.withheld}`)).toEqual([
      'spec.backup undefined',
      'spec.billing.payer locked',
      'spec.billing.plan undefined',
      'spec.users masked',
      'spec.keyRef masked',
      'spec.rotatedAt hidden',
      'spec.newer unknown',
    ]);
    expect(carriedSpec(differences)).toEqual({
      backup: { days: '7' },
      billing: { plan: 'pro' },
    });
  });
});

it("needs the providers that a pipeline names, and not its functions' own kinds or its comments", () => {
  const input = {
    apiVersion: 'pt.crossplane.io/v1',
    resources: [{ base: { apiVersion: 's3.aws.upbound.io/v1beta1' } }],
    template: [
      'apiVersion: "sql.m.crossplane.io/v1"',
      'apiVersion: meta.gotemplating.fn.crossplane.io/v1alpha1',
      '  # apiVersion: old.crossplane.io/v1',
      'apiVersion: cert-manager.io/v1',
    ].join('\n'),
  };
  expect(
    needsOf({ spec: { pipeline: [{ functionRef: { name: 'f' }, input }] } }),
  ).toEqual({
    functions: ['f'],
    groups: ['s3.aws.upbound.io', 'sql.m.crossplane.io'],
  });
});

it.each([
  [
    'docs-url',
    '/docs/default/system/db',
    { docsPath: '/docs/default/system/db' },
  ],
  ['docs-url', '//example.org/docs/', {}],
  ['contact', 'db@example.org', { contact: 'mailto:db@example.org' }],
  ['contact', 'data:text/html,x', {}],
  ['owner', 'Platform', { owner: 'group:default/platform' }],
  ['draft', 'yes', { draft: true }],
  ['draft', 'False', {}],
  ['audience', '?!', { audience: [] }],
])('reads %s: %s', (name, value, expected) => {
  expect(publishingIn({ [`crossplane-portal.io/${name}`]: value })).toEqual(
    expected,
  );
});
