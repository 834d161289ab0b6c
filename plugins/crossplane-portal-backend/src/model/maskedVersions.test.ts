import { createSecretKey } from 'node:crypto';
import { maskedVersionsOf } from './maskedVersions';
import { mergeSpecs } from './merge';
import { redactSpec } from './redaction';

const versionsOf = (live, { key = 'key', uid = 'uid' } = {}) =>
  maskedVersionsOf(createSecretKey(key, 'utf8'), uid, {
    live,
    shown: redactSpec(live),
  });

const read = {
  size: 1,
  password: 'one',
  admin: { name: 'root', password: 'one' },
  users: [{ name: 'a', password: 'one' }],
  network: { zone: 'a' },
};

it('has a version for each field that hides something, and one for a whole list', () => {
  const version = expect.any(String);
  expect(versionsOf(read)).toEqual({
    password: version,
    admin: { password: version },
    users: version,
  });
});

it('gives one value another version in another field, another resource and under another key', () => {
  const versions = [
    versionsOf(read).password,
    Object(versionsOf(read).admin).password,
    versionsOf(read, { uid: 'other' }).password,
    versionsOf(read, { key: 'other' }).password,
  ];
  expect(new Set(versions).size).toBe(4);
});

const admin = password => ({ admin: { name: 'root', password } });
const users = password => ({ users: [{ name: 'a', password }] });

it.each([
  [{ password: 'two' }, { password: 'mine' }, ['spec.password']],
  [{ password: 'two' }, { password: undefined }, ['spec.password']],
  [admin('two'), { admin: undefined }, ['spec.admin']],
  [users('two'), users('mine'), ['spec.users']],
  [{ password: 'two' }, { size: 2, ...admin('mine') }, []],
  [{ size: 2 }, { password: 'mine' }, []],
])('after %j, an edit to %j conflicts in %j', (theirs, mine, fields) => {
  const live = { ...read, ...theirs };
  const base = redactSpec(read);
  const { conflicts } = mergeSpecs({
    base,
    wanted: JSON.parse(JSON.stringify({ ...base, ...mine })),
    live,
    shown: redactSpec(live),
    baseVersions: versionsOf(read),
    liveVersions: versionsOf(live),
  });
  expect(conflicts.map(path => path.join('.'))).toEqual(fields);
});
