import { LossWatch } from './LossWatch';

/** An XR on a revision, with parts given as `name:uid`. */
function xr(
  revision: string,
  parts: string[],
  generation: number,
  composed = true,
) {
  const children = parts.map(part => {
    const [name, uid] = part.split(':');
    return { ref: { apiVersion: 'v1', kind: 'Role', name }, object: { uid } };
  });
  const observedGeneration = composed ? generation : generation - 1;
  return {
    children,
    object: {
      uid: 'xr',
      generation,
      refs: children.map(({ ref }) => ref),
      composition: { name: 'database', revision },
      conditions: ['Ready', 'Synced'].map(type => ({
        type,
        status: 'True',
        observedGeneration,
      })),
    },
  };
}

function droppedIn(...trees): string[] {
  const watch = new LossWatch();
  return trees
    .flatMap(tree => watch.observe('key', tree, 0))
    .map(({ ref }) => ref.name);
}

describe('LossWatch', () => {
  const before = xr('one', ['a:1', 'b:2'], 1);
  const moved = xr('two', ['a:1', 'b:2'], 2, false);

  it('finds each part once, whether it goes with the move or after it', () => {
    const after = xr('two', ['a:1', 'c:3'], 3);
    expect(droppedIn(before, moved, after, after)).toEqual(['b']);
    expect(droppedIn(before, after)).toEqual(['b']);
  });

  it('finds a part that is made again under its name', () => {
    expect(droppedIn(before, moved, xr('two', ['a:1', 'b:9'], 2))).toEqual([
      'b',
    ]);
  });

  it("blames no revision for an edit's or a deletion's losses", () => {
    expect(droppedIn(before, xr('one', ['a:1'], 2))).toEqual([]);
    expect(
      droppedIn(before, xr('two', ['a:1', 'b:2'], 2), xr('two', ['a:1'], 4)),
    ).toEqual([]);
    expect(droppedIn(before, moved, undefined, xr('two', [], 1))).toEqual([]);
  });
});
