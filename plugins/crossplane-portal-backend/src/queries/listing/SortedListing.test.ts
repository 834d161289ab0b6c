import { SortedListing } from './SortedListing';

const entry = (path, health = 'Creating') => {
  const [cluster, namespace, name] = path.split('/');
  return { key: path, summary: { cluster, namespace, name, health } };
};
const keys = entries => entries.map(({ key }) => key);

function holding(...paths) {
  const sorted = new SortedListing();
  for (const path of paths) sorted.apply(undefined, entry(path));
  return sorted;
}

describe('SortedListing', () => {
  it('orders by name, across clusters and namespaces', () => {
    const sorted = holding('x/a/db-2', 'y/b/db', 'x/c/cache', 'x/a/db');
    expect(keys(sorted.list())).toEqual([
      'x/c/cache',
      'x/a/db',
      'y/b/db',
      'x/a/db-2',
    ]);
  });

  it.each([
    ['a', ['y/a/1', 'x/a/3']],
    [
      ['a', 'a'],
      ['y/a/1', 'x/a/3'],
    ],
    [
      ['b', 'a'],
      ['y/a/1', 'x/b/2', 'x/a/3'],
    ],
    ['unknown', []],
    [[], []],
  ])('lists the namespaces %j', (namespaces, expected) => {
    const sorted = holding('x/a/3', 'x/b/2', 'y/a/1', 'x/c/0');
    expect(keys(sorted.list(namespaces))).toEqual(expected);
  });

  it.each([undefined, 'a'])('follows changes in the list of %s', namespace => {
    const sorted = holding('x/a/2');
    const first = sorted.list(namespace);

    const ready = entry('x/a/2', 'Ready');
    sorted.apply(first[0], ready);
    expect(sorted.list(namespace)).toEqual([ready]);
    expect(first).toEqual([entry('x/a/2')]);

    sorted.apply(ready, undefined);
    expect(sorted.list(namespace)).toEqual([]);

    for (const path of ['x/a/2', 'x/a/1']) sorted.apply(undefined, entry(path));
    expect(keys(sorted.list(namespace))).toEqual(['x/a/1', 'x/a/2']);
  });
});
