import { approvalsFor, requireAsApproved } from './approvals';

const lost = (name, more = {}) => ({
  action: 'delete',
  kind: 'Role',
  resourceName: name,
  ...more,
});
const previewOf = (parts, more = {}) => ({
  approvals: [],
  preview: { state: 'complete', destructive: parts.length > 0, parts, ...more },
});

it.each([
  ['a first loss', [lost('a')], []],
  ['a further loss', [lost('a'), lost('b')], [lost('a')]],
  ['another loss', [lost('b')], [lost('a')]],
  [
    'a loss that no longer stays in the cloud',
    [lost('a')],
    [lost('a', { staysInCloud: true })],
  ],
])('finds a change with %s outdated', (_, now, approved) => {
  expect(() => requireAsApproved(previewOf(now), previewOf(approved))).toThrow(
    'did not show as deleted',
  );
});

it('lets a change through that deletes no more than was approved', () => {
  const approved = previewOf([lost('a'), lost('b')]);
  for (const parts of [[], [lost('b')], [lost('b'), lost('a')]])
    expect(() => requireAsApproved(previewOf(parts), approved)).not.toThrow();
});

it('does not take a preview that can no longer be made for a harmless one', () => {
  const now = previewOf([], { state: 'unavailable', reason: 'Busy.' });
  expect(() => requireAsApproved(now, previewOf([]))).toThrow('Busy.');
});

it('waits for the preview of a change of revision, which is destructive only for the lack of one', () => {
  const lacking = { state: 'partial', destructive: true, reason: 'Busy.' };
  const check = parts => () =>
    requireAsApproved(previewOf(parts, lacking), previewOf([]));
  expect(check([])).toThrow('Busy.');
  expect(check([lost('a')])).toThrow('did not show as deleted');
});

it('finds a change outdated whose field would get another value, unless that is masked', () => {
  const to = after => ({
    approvals: [{ approvedBy: 'x' }],
    diff: [{ path: ['spec', 'size'], before: 30, after }],
  });
  expect(() => requireAsApproved(to(900), to(10))).toThrow('spec.size');
  for (const after of [10, '[redacted]'])
    expect(() => requireAsApproved(to(after), to(10))).not.toThrow();
});

it('keeps an approval only while its policy names the same approvers', () => {
  const rule = (name, approvers) => ({
    name,
    effect: 'approve',
    message: '',
    approvers,
  });
  const given = ['same', 'moved', 'gone'].map(policy => ({
    policy,
    approvers: ['a'],
    approvedBy: 'x',
  }));
  const asked = [rule('same', ['a']), rule('moved', ['b']), rule('new', ['a'])];
  expect(
    approvalsFor(asked, given).map(one => [one.policy, one.approvedBy]),
  ).toEqual([
    ['gone', 'x'],
    ['same', 'x'],
    ['moved', undefined],
    ['new', undefined],
  ]);
});
