import { isRetryDue, oneMoreRetry } from './retries';

const longAgo = Date.now() - 3_600_000;
const refused = { problem: 'The host said no.', pushRefusedAt: longAgo };

test.each([
  ['a lasting conflict', { conflictSince: longAgo }],
  ['a refused push', refused],
])('%s is tried three times on each base commit', (_, trouble) => {
  let findings: object = trouble;
  const due = [1, 2, 3, 4].map(() => {
    const isDue = isRetryDue(findings, 'a');
    findings = { ...trouble, retries: oneMoreRetry(findings, 'a') };
    return isDue;
  });
  expect(due).toEqual([true, true, true, false]);
  expect(isRetryDue(findings, 'b')).toBe(true);
});

test.each([
  ['nothing is wrong', {}],
  ['the host may still be checking', { conflictSince: Infinity }],
  ['the refusal is fresh', { ...refused, pushRefusedAt: Infinity }],
  ['someone else has pushed', { conflictSince: longAgo, pushedByOthers: true }],
  ['it cannot be drafted', { conflictSince: longAgo, problem: 'Gone.' }],
])('nothing is pushed again where %s', (_, findings) => {
  expect(isRetryDue(findings, 'a')).toBe(false);
});
