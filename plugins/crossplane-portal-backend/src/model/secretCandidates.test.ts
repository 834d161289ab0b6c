import { secretCandidatesOf } from './secretCandidates';

const at = second => `2030-01-01T00:00:0${second}Z`;
const branch = (uid, fields, ...children) => ({
  object: {
    apiVersion: 'example.org/v1',
    kind: 'Part',
    uid,
    name: uid,
    namespace: 'a',
    createdAt: at(1),
    ...fields,
  },
  children,
});
const secret = (name, namespace = 'a') => ({
  ref: { name, namespace },
  gap: { reason: 'secret' },
  children: [],
});
const find = (tree, xrds = {}) =>
  secretCandidatesOf(
    tree,
    ({ uid }) => xrds[uid] && { operatorSecrets: [], ...xrds[uid] },
  );
const places = (...args) =>
  find(...args).map(
    ({ namespace, name, controllerUid }) =>
      `${namespace}/${name} by ${controllerUid}`,
  );

describe('candidatesOf', () => {
  it('expects each Secret to be controlled by the object that names it', () => {
    const tree = branch(
      'xr',
      {},
      branch('role', { secret: { name: 'login' } }),
      secret('own'),
      branch('nested', {}, secret('deep')),
    );
    expect(places(tree)).toEqual([
      'a/own by xr',
      'a/login by role',
      'a/deep by nested',
    ]);
  });

  it('ignores what an unproven child would name', () => {
    expect(
      places(
        branch(
          'xr',
          {},
          { ref: { name: 'x' }, gap: { reason: 'foreign' }, children: [] },
        ),
      ),
    ).toEqual([]);
  });

  it("stays in a namespaced resource's namespace", () => {
    const inClaim = branch(
      'claim',
      { secret: { name: 'copy', namespace: 'b' } },
      branch(
        'xr',
        {
          namespace: undefined,
          secret: { name: 'source', namespace: 'system' },
        },
        secret('near'),
        secret('far', 'b'),
      ),
    );
    expect(places(inClaim)).toEqual(['a/copy by claim', 'a/near by xr']);
    expect(places(inClaim.children[0])).toEqual([
      'system/source by xr',
      'a/near by xr',
      'b/far by xr',
    ]);
  });

  it("takes an operator's Secret only from the nearest XRD, by kind and group", () => {
    const cluster = { kind: 'Cluster', apiVersion: 'postgresql.cnpg.io/v1' };
    const tree = branch(
      'xr',
      {},
      branch('pg', cluster),
      branch('alike', { kind: 'Cluster' }),
      branch('nested', {}, branch('inner', cluster)),
    );
    expect(
      places(tree, {
        xr: { operatorSecrets: ['Cluster.postgresql.cnpg.io/{name}-app'] },
        nested: {},
      }),
    ).toEqual(['a/pg-app by pg']);
    expect(places(tree)).toEqual([]);
  });

  it('carries down every key limit and the latest creation time', () => {
    const tree = branch(
      'xr',
      { createdAt: at(5) },
      branch('nested', { createdAt: at(2) }, secret('deep')),
    );
    expect(
      find(tree, {
        xr: { connectionKeys: ['a'] },
        nested: { connectionKeys: ['a', 'b'] },
      }),
    ).toMatchObject([
      {
        notBefore: at(5),
        keyLimits: [['a'], ['a', 'b']],
        resourceUid: 'nested',
      },
    ]);
  });
});
