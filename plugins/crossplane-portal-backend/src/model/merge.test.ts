import { REDACTED } from '@crossplane-portal/plugin-crossplane-portal-common';
import { applyEdits } from './edits';
import { mergeSpecs } from './merge';
import { redactSpec } from './redaction';

function merge(base, wanted, live, schema?) {
  const { edits, ...problems } = mergeSpecs(
    {
      base,
      wanted,
      live,
      shown: redactSpec(live),
    },
    schema,
  );
  return { spec: applyEdits({ spec: live }, edits).spec, ...problems };
}
const clean = spec => ({ spec, conflicts: [], unresolved: [] });

describe('mergeSpecs', () => {
  it('keeps what others changed or added beside the edit', () => {
    expect(
      merge(
        { a: 1, n: { x: 1, y: 1 } },
        { a: 1, n: { x: 2 } },
        { a: 5, b: 6, n: { x: 1, y: 1, z: 7 } },
      ),
    ).toEqual(clean({ a: 5, b: 6, n: { x: 2, z: 7 } }));
  });

  it.each([false, 0, '', null, {}, []])('writes %j as a value', value => {
    expect(merge({ a: 'old' }, { a: value }, { a: 'old' })).toEqual(
      clean({ a: value }),
    );
  });

  it('treats inherited names as ordinary fields', () => {
    expect(merge({}, { constructor: 'x' }, {})).toEqual(
      clean({ constructor: 'x' }),
    );
  });

  it.each([
    ['changed', { a: 1 }, { a: 2 }, { a: 3 }],
    ['added', {}, { a: 2 }, { a: 3 }],
    ['removed and changed', { a: { b: 1 } }, {}, { a: { b: 2 } }],
    ['changed and removed', { a: { b: 1 } }, { a: { b: 2 } }, {}],
    ['appended to', { a: [1] }, { a: [1, 2] }, { a: [1, 3] }],
  ])('reports a field that both sides %s', (_, base, wanted, live) => {
    expect(merge(base, wanted, live)).toEqual({
      spec: live,
      conflicts: [['spec', 'a']],
      unresolved: [],
    });
  });

  it('accepts a repeat of an edit that has been applied', () => {
    expect(merge({ a: 1 }, { a: 2 }, { a: 2 })).toEqual(clean({ a: 2 }));
  });

  it('keeps each password with its item when a list is reordered and edited', () => {
    const live = {
      users: [
        { name: 'a', password: 'one' },
        { name: 'b', password: 'two' },
      ],
    };
    const wanted = {
      users: [
        { name: 'b', password: REDACTED, admin: true },
        { name: 'a', password: REDACTED },
      ],
    };
    expect(merge(redactSpec(live), wanted, live)).toEqual(
      clean({
        users: [
          { name: 'b', password: 'two', admin: true },
          { name: 'a', password: 'one' },
        ],
      }),
    );
  });

  it('finds the passwords of a keyed list by its keys', () => {
    const user = (id, password, more = {}) => ({ id, password, ...more });
    const live = { users: [user(1, 'one'), user(2, 'two'), user(3, 'three')] };
    const edited = (two, one) => ({
      users: [user(2, two, { admin: true }), user(1, one, { admin: true })],
    });
    const schema = {
      properties: { users: { 'x-kubernetes-list-map-keys': ['id'] } },
    };
    expect(
      merge(redactSpec(live), edited(REDACTED, REDACTED), live, schema),
    ).toEqual(clean(edited('two', 'one')));
  });

  it('asks again rather than guess which of two hidden values was removed', () => {
    const live = { passwords: ['one', 'two'] };
    expect(
      merge(redactSpec(live), { passwords: [REDACTED] }, live).unresolved,
    ).toEqual([['spec', 'passwords', 0]]);
  });

  it('does not move a hidden value to a field that is shown', () => {
    const live = { password: 'secret', note: 'x' };
    expect(
      merge(redactSpec(live), { password: REDACTED, note: REDACTED }, live)
        .unresolved,
    ).toEqual([['spec', 'note']]);
  });
});
