import { REDACTED } from '@crossplane-portal/plugin-crossplane-portal-common';
import { editDraftOf, rebaseDraft, updateRequestOf } from './editDraft';

const schema = {
  type: 'object',
  properties: {
    ports: {
      type: 'array',
      'x-kubernetes-list-type': 'map',
      'x-kubernetes-list-map-keys': ['port', 'protocol'],
      items: { properties: { protocol: { default: 'TCP' } } },
    },
    zones: { type: 'array', 'x-kubernetes-list-type': 'set' },
    tags: { type: 'object', additionalProperties: { type: 'string' } },
  },
};

const opened = resource =>
  editDraftOf({ spec: {}, components: [], ...resource }, schema);
const rebase = (read, mine, latest) =>
  rebaseDraft({ ...opened(read), ...mine }, opened(latest), schema);
const port = (number, more = {}) => ({
  port: number,
  protocol: 'TCP',
  ...more,
});

describe('rebaseDraft', () => {
  it.each([
    ['zones', ['a'], ['a', 'm'], ['a', 't'], ['a', 't', 'm']],
    ['zones', undefined, ['m'], ['t'], ['t', 'm']],
    ['zones', ['a'], undefined, ['a', 't'], ['t']],
    ['zones', ['a', 'b'], ['b'], ['a'], []],
    ['zones', ['a', 'b'], ['b', 'a'], ['a', 'b', 't'], ['b', 'a', 't']],
    ['tags', { a: '1' }, undefined, { a: '1', t: '2' }, { t: '2' }],
    ['tags', { a: '1' }, undefined, { a: '1' }, undefined],
    ['ports', [], [port(1)], [port(2)], [port(2), port(1)]],
    ['ports', [], [{ port: 1, a: 1 }], [port(1)], [port(1, { a: 1 })]],
    [
      'ports',
      [port(1), port(2)],
      [port(1, { a: 1 }), port(2)],
      [port(1, { b: 2 })],
      [port(1, { a: 1, b: 2 })],
    ],
  ])('merges %s from %j: mine %j and their %j', (key, ...values) => {
    const [read, mine, latest, merged] = values.map(value => ({
      spec: value === undefined ? {} : { [key]: value },
    }));
    const { draft, replaced } = rebase(read, mine, latest);
    expect(draft.spec).toStrictEqual(merged.spec);
    expect(replaced).toEqual([]);
  });

  it.each([
    ['steps', ['a'], ['a', 'm'], ['a', 't'], []],
    ['size', 1, 2, 3, []],
    ['ports', [port(1)], [], [port(1, { a: 2 })], []],
    ['ports', [port(1)], [port(1, { a: 1 })], [], [0]],
    ['ports', [port(1)], [port(1, { a: 1 })], [port(1, { a: 2 })], [0, 'a']],
  ])('names what it replaces in %s from %j', (key, b, m, l, below) => {
    const [read, mine, latest] = [b, m, l].map(v => ({ spec: { [key]: v } }));
    const { draft, replaced } = rebase(read, mine, latest);
    expect(draft.spec).toEqual(mine.spec);
    expect(replaced).toEqual([['spec', key, ...below]]);
  });

  it('merges the components as a set, and names a contested expiry', () => {
    expect(
      rebase(
        { components: ['a'], system: 'old' },
        { components: ['a', 'm'], expiresAt: '2090-01-01' },
        { components: ['t'], expiresAt: '2091-01-01' },
      ),
    ).toMatchObject({
      draft: { components: ['t', 'm'], system: '', expiresAt: '2090-01-01' },
      replaced: [['expiresAt']],
    });
  });

  it('notices a new masked value, and warns only if the edit replaces it', () => {
    const [read, latest] = ['v1', 'v2'].map(password => ({
      spec: { password: REDACTED },
      maskedVersions: { password },
    }));
    const path = ['spec', 'password'];
    expect(rebase(read, {}, latest)).toMatchObject({
      movedOn: [path],
      masked: [],
    });
    expect(rebase(read, { spec: { password: 'mine' } }, latest)).toMatchObject({
      draft: { baseMaskedVersions: { password: 'v2' } },
      masked: [path],
    });
  });
});

it('sends only the links that the draft changed, with what it read', () => {
  const draft = { ...opened({ components: ['a'], system: 's' }), system: '' };
  expect(updateRequestOf('uid', draft, schema)).toEqual({
    uid: 'uid',
    base: {},
    spec: {},
    system: null,
    baseLinks: { components: ['a'], system: 's' },
  });
});
