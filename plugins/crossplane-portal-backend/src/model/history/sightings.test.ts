import { entryAbout, newChange } from './records';
import { settingsOf } from './settings';
import { findingsOf, isLater } from './sightings';

const layout = { shape: 'modern', schema: {} };
const NOW = Date.parse('2030-01-01T12:00:00Z');
const settings = spec => settingsOf(layout, { spec });
const owning = (manager, time, spec) => ({
  manager,
  time,
  fieldsV1: { 'f:spec': spec },
});
const SIZE = { 'f:size': {} };
const size = (before, after) => ({ path: ['spec', 'size'], before, after });

const seen = { settings: settings({ size: 1 }), version: '10', writeTimes: [] };

function own(more) {
  const subject = { cluster: 'c', offering: 'o', namespace: 'n', name: 'db' };
  return newChange(entryAbout({ ...subject, uid: 'u', owners: [] }, NOW), {
    action: 'edit',
    state: 'applied',
    diff: [size(1, 2)],
    unseen: true,
    ...more,
  });
}
const proposal = (state, more = {}) =>
  own({ state: 'proposed', pullRequest: { state }, ...more });

function find(
  spec,
  managedFields,
  changes = [],
  { now = NOW, from = seen } = {},
) {
  const sighting = {
    uid: 'u',
    version: '20',
    at: NOW,
    settings: spec && settings(spec),
    blank: settings({}),
    maskedChanges: [],
    managedFields,
  };
  return findingsOf(sighting, from, changes, { now, mergeWaitMs: 1000 });
}

it('orders resource versions as numbers, of any length', () => {
  expect(isLater('100', '99')).toBe(true);
  expect(isLater('9007199254740993', '9007199254740992')).toBe(true);
  expect(isLater('7', '7')).toBe(false);
});

it("takes neither Crossplane's entries nor a new default for a change", () => {
  const crossplane = {
    compositionRef: { name: 'a' },
    compositionRevisionRef: { name: 'a-1' },
    resourceRefs: [{ name: 'part' }],
  };
  const fields = [
    owning('crossplane', '2', { 'f:crossplane': { 'f:compositionRef': {} } }),
    owning('kubectl-create', '1', SIZE),
  ];
  expect(find({ size: 1, tier: 'gold', crossplane }, fields)).toEqual({
    arrived: [],
    byOthers: [],
  });
});

it('tells apart the edits that one sighting combines', () => {
  const change = own({ version: '15' });
  const fields = [
    owning('crossplane-portal', '1', SIZE),
    owning('kubectl-edit', '2', { 'f:a': {} }),
    owning('argocd-controller', '3', { 'f:b': {} }),
  ];
  expect(find({ size: 2, a: 1, b: 1 }, fields, [change])).toMatchObject({
    arrived: [{ id: change.id }],
    byOthers: [
      { manager: 'kubectl-edit', diff: [{ path: ['spec', 'a'] }] },
      { manager: 'argocd-controller', diff: [{ path: ['spec', 'b'] }] },
    ],
  });
});

it('names who removed a field only if just one manager has written since', () => {
  const fields = [owning('flux', '2', {}), owning('kubectl-create', '1', {})];
  const by = writeTimes =>
    find({}, fields, [], { from: { ...seen, writeTimes } }).byOthers[0].manager;
  expect(by(['1 flux', '1 kubectl-create'])).toBe('flux');
  expect(by(['2 flux', '1 kubectl-create'])).toBeUndefined();
});

it("does not credit an earlier edit to the portal's later one", () => {
  const fields = [owning('flux', '2', SIZE)];
  for (const later of [
    own({ version: '21' }),
    proposal('merged', { baseVersion: '20' }),
  ])
    expect(find({ size: 2 }, fields, [later])).toEqual({
      arrived: [],
      byOthers: [{ action: 'edit', manager: 'flux', diff: [size(1, 2)] }],
    });
});

it('waits for a change of its own that has no outcome yet', () => {
  expect(find({ size: 2 }, [], [own({ state: 'applying' })])).toBe('wait');
});

it('waits to hear of a merge, but not for ever', () => {
  const fields = [owning('flux', '2', SIZE)];
  const open = [proposal('open')];
  expect(find({ size: 2 }, fields, open)).toBe('wait');
  expect(find({ size: 2 }, fields, open, { now: NOW + 1000 })).toMatchObject({
    arrived: [],
    byOthers: [{ manager: 'flux' }],
  });
});

it("takes another value for a reviewer's if an agent brings it, and not if kubectl does", () => {
  const merged = proposal('merged');
  expect(find({ size: 3 }, [owning('flux', '2', SIZE)], [merged])).toEqual({
    arrived: [{ id: merged.id, diff: [size(1, 3)] }],
    byOthers: [],
  });
  expect(
    find({ size: 3 }, [owning('kubectl-edit', '2', SIZE)], [merged]),
  ).toMatchObject({
    arrived: [],
    byOthers: [{ manager: 'kubectl-edit' }],
  });
});

it("records a deletion unless it is the portal's own", () => {
  expect(find(undefined, []).byOthers).toEqual([
    { action: 'delete', diff: [] },
  ]);
  expect(
    find(undefined, [], [own({ action: 'delete', diff: [] })]).byOthers,
  ).toEqual([]);
});
