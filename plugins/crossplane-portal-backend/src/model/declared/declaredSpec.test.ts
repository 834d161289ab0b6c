import { REDACTED } from '@crossplane-portal/plugin-crossplane-portal-common';
import { declaredSpec } from './declaredSpec';

const TEXT = { type: 'string' };
const object = (properties: object) => ({ type: 'object', properties });
const schema = object({
  size: { type: 'integer', default: 10 },
  internal: { ...TEXT, 'x-ui-hidden': true },
  shown: { ...TEXT, 'x-ui-hidden': false },
  keyRef: { ...TEXT, 'x-ui-widget': 'secret' },
  admin: object({ user: TEXT, password: TEXT }),
  users: { type: 'array', items: object({ name: TEXT, password: TEXT }) },
});
const declare = (given, shown, options = {}) =>
  declaredSpec(
    given,
    {
      placement: { shape: 'modern', schema },
      actions: [],
      shown,
    },
    options,
  );

describe('declaredSpec', () => {
  it('keeps hidden fields and references to Secrets, and resets the rest', () => {
    const shown = { size: 5, internal: 'a', shown: 'b', keyRef: 'c' };
    expect(declare({}, shown).spec).toEqual({
      size: 10,
      internal: 'a',
      keyRef: 'c',
    });
  });

  it('keeps a masked value in an object that is left out, unless that is null', () => {
    const shown = { admin: { user: 'root', password: REDACTED } };
    expect(declare({}, shown).spec.admin).toEqual({ password: REDACTED });
    expect(declare({ admin: null }, shown).spec).toEqual({ size: 10 });
  });

  it.each([null, ''])(
    'blanks a masked value with %p only when asked to replace it',
    password => {
      const shown = { admin: { password: REDACTED } };
      const given = { admin: { password } };
      expect(declare(given, shown)).toEqual({
        spec: { size: 10, ...shown },
        unwritten: [['spec', 'admin', 'password']],
      });
      const { spec } = declare(given, shown, { replaceMasked: true });
      expect(spec.admin.password).toBeFalsy();
    },
  );

  it('keeps a list that differs at most in masked values, and writes any other', () => {
    const shown = { users: [{ name: 'a', password: REDACTED }] };
    const users = [{ name: 'a', password: 'typed' }];
    expect(declare({ users }, shown)).toEqual({
      spec: { size: 10, ...shown },
      unwritten: [['spec', 'users']],
    });
    const more = [...users, { name: 'b', password: 'new' }];
    expect(declare({ users: more }, shown)).toEqual({
      spec: { size: 10, users: more },
      unwritten: [],
    });
  });

  it('takes a revision from the manifest only as a pin', () => {
    const on = (name: string, compositionUpdatePolicy: string) => ({
      crossplane: { compositionUpdatePolicy, compositionRevisionRef: { name } },
    });
    const shown = on('new', 'Automatic');
    expect(declare(on('old', 'Automatic'), shown).spec).toMatchObject(shown);
    expect(declare({ crossplane: null }, shown).spec).toMatchObject(shown);
    const pinned = on('old', 'Manual');
    expect(declare(pinned, shown).spec).toMatchObject(pinned);
    expect(declare({}, pinned).spec).toMatchObject(pinned);
  });
});
