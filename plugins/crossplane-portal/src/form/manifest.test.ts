import { emptyDraft } from './draft';
import { manifestOf, readManifest } from './manifest';
import { manifestFile } from './manifestFile';
import { firstDraft, requestOf } from './request';

const offering = {
  group: 'example.org',
  kind: 'Widget',
  scope: 'Namespaced',
  namespaced: true,
  namespaces: [],
  secretInputs: [],
  versions: [{ name: 'v1' }, { name: 'v2' }],
  compositions: [{ name: 'fast' }],
  schema: { properties: { kind: { type: 'string' } } },
};
const users = [
  { name: 'a', password: 'first' },
  { name: 'b', password: 'second' },
];
const draft = { ...emptyDraft, name: 'w', version: 'v1', spec: { users } };
const read = (value, from = draft) =>
  readManifest(value, from, offering).change;

it('takes a bare spec, even with a field called kind', () => {
  expect(read({ kind: 'x' })).toMatchObject({ name: 'w', spec: { kind: 'x' } });
});

it('takes the version and Composition of a manifest', () => {
  const spec = { compositionRef: { name: 'fast' } };
  const change = read({ apiVersion: 'example.org/v2', kind: 'XWidget', spec });
  expect(change).toMatchObject({ version: 'v2', composition: 'fast' });
  expect(change.spec).toEqual({});
});

it('keeps each masked value with its own item', () => {
  const { spec } = manifestOf(draft, offering, true);
  expect(JSON.stringify(spec)).not.toMatch(/first|second/);
  expect(read({ users: spec.users.slice(1) }).spec).toEqual({
    users: [users[1]],
  });
  expect(() => read({ users: [{ ...spec.users[0], name: 'c' }] })).toThrow(
    'maskedMoved',
  );
});

it('does not let an edit rename its resource', () => {
  const manifest = { metadata: { name: 'other' }, spec: {} };
  expect(() => read(manifest, { ...draft, base: {} })).toThrow('fixed');
});

const claims = { ...offering, scope: 'LegacyCluster' };
const selector = { compositionSelector: { matchLabels: { a: 'b' } } };
const policy = { compositionUpdatePolicy: 'Manual' };
const secret = { writeConnectionSecretToRef: { name: 'mine' } };
const reasons = leftOut =>
  Object.fromEntries(leftOut.map(({ field, why }) => [field, why]));
function paste(manifest, into = offering, from = draft) {
  const { change, leftOut } = readManifest(manifest, from, into);
  return {
    ...requestOf({ ...from, ...change }, into),
    leftOut: reasons(leftOut),
  };
}

describe("Crossplane's fields", () => {
  it.each([
    { ...selector, ...policy },
    { crossplane: { ...selector, ...policy } },
  ])('go where the offering has them: %j', spec => {
    expect(paste({ spec }).spec).toEqual({
      crossplane: { ...selector, ...policy },
    });
    expect(paste({ spec }, claims).spec).toEqual({ ...selector, ...policy });
  });

  it('are named where the API would refuse them', () => {
    const spec = { ...secret, resourceRef: {}, publishConnectionDetailsTo: {} };
    const named = {
      'spec.resourceRef': 'managed',
      'spec.publishConnectionDetailsTo': 'notSettable',
    };
    expect(paste({ spec }, claims)).toMatchObject({
      spec: secret,
      leftOut: named,
    });
    expect(paste({ spec }).leftOut).toEqual({
      ...named,
      'spec.writeConnectionSecretToRef': 'notSettable',
    });
  });

  it('pin a revision only where the original was pinned', () => {
    const revision = { compositionRevisionRef: { name: 'fast-1' } };
    const follows = { compositionUpdatePolicy: 'Automatic' };
    expect(paste({ ...revision, ...follows }, claims).spec).toEqual(follows);
    expect(paste({ ...revision, ...policy }, claims).spec).toEqual({
      ...revision,
      ...policy,
    });
  });

  it.each([
    { compositionRef: { nmae: 'fast' } },
    { crossplane: { compositonRef: { name: 'fast' } } },
    { crossplane: 'fast' },
    { ...policy, crossplane: { compositionUpdatePolicy: 'Automatic' } },
  ])('are refused when mistyped: %j', spec => {
    expect(() => paste({ spec })).toThrow('malformed');
  });

  it('are named in an edit', () => {
    expect(paste(policy, claims, { ...draft, base: {} })).toMatchObject({
      leftOut: { 'spec.compositionUpdatePolicy': 'notEditable' },
    });
  });

  it('come with a link, but not with a copy', () => {
    const values = { spec: { ...secret, resourceRef: {} } };
    expect(requestOf(firstDraft(claims, values), claims).spec).toEqual(secret);
    const copy = firstDraft(claims, values, true);
    expect(requestOf(copy, claims).spec).toEqual({});
    expect(reasons(copy.leftOut)).toEqual({
      'spec.writeConnectionSecretToRef': 'notCopied',
    });
  });
});

it('takes the links of the metadata, and names all else but bookkeeping', () => {
  const { leftOut, ...request } = paste({
    metadata: {
      uid: '1',
      generateName: 'w-',
      lables: {},
      labels: { 'crossplane.io/composite': 'w', tier: 'gold' },
      annotations: {
        'crossplane.io/external-name': 'db-1',
        'crossplane-portal.io/components': 'shop, cart',
        'crossplane-portal.io/expires-at': '2030-01-31',
        'kubectl.kubernetes.io/last-applied-configuration': '{}',
      },
    },
    spec: {},
  });
  expect(request).toMatchObject({
    components: ['shop', 'cart'],
    expiresAt: '2030-01-31',
  });
  expect(leftOut).toEqual({
    'metadata.generateName': 'notSettable',
    'metadata.lables': 'notSettable',
    'metadata.labels["crossplane.io/composite"]': 'managed',
    'metadata.labels.tier': 'notSettable',
    'metadata.annotations["crossplane.io/external-name"]': 'externalName',
  });
});

it.each(['List', 'WidgetList'])('reads a %s of one as its item', kind => {
  const item = { kind: 'Widget', metadata: { name: 'one' }, spec: { a: 1 } };
  const list = items => ({ apiVersion: 'v1', kind, metadata: {}, items });
  expect(read(list([item]))).toMatchObject({ name: 'one', spec: { a: 1 } });
  expect(() => read(list([item, item]))).toThrow('notOneItem');
  expect(() => read(list([]))).toThrow('notOneItem');
});

describe('the manifest of a draft', () => {
  const full = {
    ...draft,
    namespace: 'team-a',
    composition: 'fast',
    components: ['component:default/shop'],
    system: 'system:default/web',
    expiresAt: '2030-01-31',
    crossplaneFields: policy,
  };

  it.each([offering, claims])(
    'makes the same request in an empty form: $scope',
    into => {
      expect(paste(manifestOf(full, into, false), into, emptyDraft)).toEqual({
        ...requestOf(full, into),
        leftOut: {},
      });
    },
  );

  it('has the Secret that the backend names for a claim', () => {
    expect(manifestOf(full, claims, false).spec).toMatchObject({
      compositionRef: { name: 'fast' },
      writeConnectionSecretToRef: { name: 'w-connection' },
    });
  });

  it('says as a file what it lacks', () => {
    const t = (key, { fields }) => `${key} ${fields}`;
    const file = (masked, secretInputs = []) => {
      const from = { ...full, spec: { password: 'x', tokenRef: 'y' } };
      return manifestFile(
        manifestOf(from, offering, masked),
        from,
        { secretInputs },
        t,
      ).text;
    };
    expect(file(true)).toMatch(
      /^# form.yaml.lacksMasked spec.password\napiVersion/,
    );
    expect(file(false)).toMatch(/^apiVersion/);
    expect(file(false, [['spec', 'tokenRef']])).toMatch(
      /^# form.yaml.lacksSecret spec.tokenRef\n/,
    );
  });
});
