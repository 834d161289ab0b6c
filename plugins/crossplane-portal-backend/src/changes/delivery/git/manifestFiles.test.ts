import { Checkout } from '../../../git/files/Checkout';
import { kustomizationChanges } from '../../../git/files/kustomization';
import { GitHostError } from '../../../git/hosts/Transport';
import {
  fileLocationOf,
  folderOf,
  pathPatternProblem,
} from '../../../model/pathPattern';
import { mergeIntoGit, withoutSubstitution } from './mergeIntoGit';

function checkoutOf(files) {
  return new Checkout(
    {
      async read(path) {
        if (path in files) return { path, sha: '1', text: files[path] };
        throw new GitHostError('missing', 404);
      },
      list: async folder =>
        Object.keys(files).filter(path => folderOf(path) === folder),
    },
    'commit',
  );
}

const address = {
  cluster: 'prod',
  offering: 'dbs.example.org',
  namespace: 'team-a',
  name: 'orders',
};

describe('a path pattern', () => {
  it.each([
    '/abs/{name}.yaml',
    '../{name}.yaml',
    'a//{name}.yaml',
    '.github/{name}.yml',
    'a\\{name}.yaml',
    '{owner}.yaml',
    '{name}',
  ])('cannot be %s', pattern =>
    expect(pathPatternProblem(pattern)).toEqual(expect.any(String)),
  );

  it.each(['..', '../x', 'a/b', '.git', '', 'a b', '{namespace}'])(
    'takes no name %p',
    name => {
      expect(() =>
        fileLocationOf('x/{name}/r.yaml', { ...address, name }, 'Db'),
      ).toThrow(/cannot be part/);
    },
  );

  it('is filled in', () => {
    const pattern =
      'clusters/{cluster}/{namespace}/{offering}/{kind}-{name}.yaml';
    expect(pathPatternProblem(pattern)).toBeUndefined();
    expect(
      fileLocationOf(pattern, { ...address, namespace: '_' }, 'Db'),
    ).toEqual({
      path: 'clusters/prod/_cluster/dbs.example.org/db-orders.yaml',
      root: 'clusters/prod',
      namespaceByFolder: true,
    });
  });
});

describe('looking for a manifest', () => {
  const wanted = {
    apiVersion: 'example.org/v2',
    kind: 'Db',
    namespace: 'team-a',
    name: 'orders',
  };
  const manifest = (metadata, group = 'example.org') =>
    `{apiVersion: ${group}/v1, kind: Db, metadata: {name: orders, ${metadata}}}`;
  const find = async (pattern, files) =>
    (
      await checkoutOf(files).find(
        wanted,
        fileLocationOf(pattern, address, 'Db'),
      )
    )?.file.path;

  it('finds it beside the expected file, in any version', async () => {
    const files = {
      'team-a/a.yaml': manifest('', 'other.org'),
      'team-a/b.yaml': '{{ not: yaml',
      'team-a/shop.yaml': `a: 1\n---\n${manifest('')}`,
    };
    expect(await find('{namespace}/{name}.yaml', files)).toBe(
      'team-a/shop.yaml',
    );
  });

  it("takes none that is, or could be, another namespace's", async () => {
    const files = {
      'all/x.yaml': manifest('namespace: team-b'),
      'all/y.yaml': manifest(''),
    };
    expect(await find('all/{namespace}-{name}.yaml', files)).toBeUndefined();
  });
});

describe('a kustomization', () => {
  const after = async (files, text?) =>
    (
      await kustomizationChanges(
        checkoutOf(files),
        { path: 'prod/a/m.yaml', text },
        'prod',
      )
    ).map(change => [change.path, change.text]);
  const own = 'prod/a/kustomization.yaml';

  it.each([
    ['resources: []\n', 'resources:\n  - m.yaml\n'],
    ['namespace: a\n', 'namespace: a\nresources:\n  - m.yaml\n'],
    [
      'resources:\n- b.yaml # b\n- z.yaml\n',
      'resources:\n- b.yaml # b\n- m.yaml\n- z.yaml\n',
    ],
    [
      'resources: [./z.yaml, ./b.yaml]\n',
      'resources: [./z.yaml, ./b.yaml, ./m.yaml]\n',
    ],
  ])('gains a new file: %j', async (before, expected) => {
    expect(await after({ [own]: before }, 'new')).toEqual([[own, expected]]);
  });

  it('lists a file once, and loses a deleted one', async () => {
    const files = { [own]: 'resources:\n  - ./m.yaml\n  - z.yaml # z\n' };
    expect(await after(files, 'new')).toEqual([]);
    expect(await after(files)).toEqual([[own, 'resources:\n  - z.yaml # z\n']]);
  });

  it('above a new folder gains its file', async () => {
    const above = { 'prod/kustomization.yml': 'resources:\n  - b\n' };
    expect(await after(above, 'new')).toEqual([
      ['prod/kustomization.yml', 'resources:\n  - a/m.yaml\n  - b\n'],
    ]);
    expect(
      await after({ ...above, 'prod/a/applied-otherwise.yaml': '' }, 'new'),
    ).toEqual([]);
  });

  it("outside the pattern's folder is left alone", async () => {
    expect(
      await after({ 'kustomization.yaml': 'resources: []\n' }, 'new'),
    ).toEqual([]);
  });
});

describe('an edit of a manifest that Git has too', () => {
  const schema = { properties: { backup: { default: { days: 7, hour: 3 } } } };
  const merge = (stored, live, key, value) =>
    mergeIntoGit({
      stored: { spec: stored },
      live: { spec: live },
      edits: [{ path: ['spec', ...key.split('.')], value }],
      schema,
    });

  it('keeps what has moved on in Git, and takes no default from the cluster', () => {
    expect(merge({ a: 1, b: 9 }, { a: 1, b: 2, c: 3 }, 'a', 5)).toEqual({
      spec: { a: 5, b: 9 },
    });
  });

  it('conflicts on a field that has moved on', () => {
    expect(() => merge({ a: 9 }, { a: 1 }, 'a', 5)).toThrow(
      /spec.a: Git has another value/,
    );
    expect(merge({ a: 5 }, { a: 1 }, 'a', 5)).toEqual({ spec: { a: 5 } });
  });

  it("does not take defaults in a list's items for a difference", () => {
    expect(merge({ l: [{ a: 1 }] }, { l: [{ a: 1, b: 2 }] }, 'l', [])).toEqual({
      spec: { l: [] },
    });
  });

  it('spells out the default of an object that it writes into', () => {
    expect(
      merge({}, { backup: { days: 7, hour: 3 } }, 'backup.days', 9),
    ).toEqual({
      spec: { backup: { days: 9, hour: 3 } },
    });
  });

  it('keeps Flux from filling in a variable that a user typed', () => {
    const metadata = {
      annotations: { 'kustomize.toolkit.fluxcd.io/substitute': 'disabled' },
    };
    expect(withoutSubstitution({ spec: { a: '${KEY}' } }).metadata).toEqual(
      metadata,
    );
    expect(merge({ a: 'x' }, { a: 'x' }, 'a', '${KEY}').metadata).toEqual(
      metadata,
    );
    expect(() => merge({ b: '${ZONE}' }, { b: 'eu' }, 'a', '${KEY}')).toThrow(
      /variables/,
    );
    expect(
      merge({ b: '${ZONE}' }, { b: 'eu' }, 'a', 'x').metadata,
    ).toBeUndefined();
  });
});
