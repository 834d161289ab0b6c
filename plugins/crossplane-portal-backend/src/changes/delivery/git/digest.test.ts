import { digestAt, digestOf, matchesDigest } from './digest';

const placement = { schema: { type: 'object' } };
const paths = [['spec', 'vars']];
const objectWith = (key, value) => ({ spec: { vars: [{ key, value }] } });
const before = objectWith('db_password', 'hunter2');

it.each([
  ['today', digestAt(before, paths, placement)],
  ['a release that did not redact it', digestOf([[before.spec.vars]])],
])(
  'tells an unchanged password from a change, by a digest of %s',
  (_, digest) => {
    const awaited = { paths, digest };
    expect(matchesDigest(before, awaited, placement)).toBe(true);
    expect(matchesDigest(objectWith('mode', 'on'), awaited, placement)).toBe(
      false,
    );
  },
);

it('stores nothing from which a password could be guessed', () => {
  expect(digestAt(before, paths, placement)).toBe(
    digestAt(objectWith('db_password', 'other'), paths, placement),
  );
});
