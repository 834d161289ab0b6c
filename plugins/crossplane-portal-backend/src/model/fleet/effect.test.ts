import { effectOf, lossOf, rankOf } from './effect';

const part = (action: string, resourceName: string, more = {}) => ({
  action,
  apiVersion: 'v1',
  kind: 'Role',
  resourceName,
  fields: [],
  ...more,
});
const complete = (...parts) => ({
  state: 'complete',
  destructive: parts.some(({ action }) => action === 'delete'),
  parts,
});
const failing = (fatal: string) => ({
  state: 'unavailable',
  destructive: true,
  parts: [],
  fatal,
});
const orders = { namespace: 'team-a', name: 'orders' };
const users = { namespace: 'team-b', name: 'users' };

describe('effectOf', () => {
  it('finds none only where every part is known to stay', () => {
    const kept = complete(part('keep', 'role'));
    expect(effectOf(kept, orders)).toBeUndefined();
    expect(effectOf({ ...kept, state: 'partial' }, orders)).toBeDefined();
  });

  it('groups by parts and fields, and holds no name or value', () => {
    const changed = (name: string, path: string) =>
      complete(
        part('update', 'role', {
          name,
          fields: [{ path: [path], after: name }],
        }),
      );
    const one = effectOf(changed('orders-1', 'size'), orders);
    expect(effectOf(changed('users-2', 'size'), users)).toEqual(one);
    expect(effectOf(changed('users-2', 'tier'), users).id).not.toBe(one.id);
    expect(JSON.stringify(one)).not.toContain('orders-1');
  });

  it("groups messages that differ only in the resource's name", () => {
    const one = effectOf(failing('team-a/orders: no orders-db.'), orders);
    expect(one.effect.error).toBe('<namespace>/<name>: no orders-db.');
    expect(effectOf(failing('team-b/users: no orders-db.'), users)).toEqual(
      one,
    );
    expect(
      effectOf(failing('a fatal result'), { ...orders, name: 'a' }).effect
        .error,
    ).toBe('a fatal result');
  });

  it('offers no loss to accept for a fatal result, unlike for a missing preview', () => {
    const { effect } = effectOf(failing('no'), orders);
    expect(effect).toMatchObject({ fatal: true, loss: undefined });
    const missing = { ...failing(undefined), reason: 'It took too long.' };
    expect(effectOf(missing, orders).effect).toMatchObject({
      fatal: undefined,
      loss: expect.any(String),
      error: 'It took too long.',
    });
  });

  it('ranks deletions before what may delete, and that before changes', () => {
    const previews = [
      complete(part('create', 'new'), part('delete', 'role')),
      failing('no'),
      complete(part('create', 'new')),
    ];
    expect(previews.map(one => rankOf(effectOf(one, orders).effect))).toEqual([
      0, 1, 2,
    ]);
  });
});

describe('lossOf', () => {
  const role = part('delete', 'role');
  it('depends on what is deleted, how surely and whether the cloud keeps it', () => {
    const losses = [
      complete(role),
      complete(role, part('delete', 'grant')),
      complete({ ...role, parent: 'inner' }),
      complete({ ...role, staysInCloud: true }),
      { ...complete(role), state: 'partial' },
    ].map(lossOf);
    expect(new Set(losses).size).toBe(5);
    expect(
      lossOf(complete({ ...role, name: 'x' }, part('create', 'new'))),
    ).toBe(losses[0]);
    expect(lossOf(complete(part('create', 'new')))).toBeUndefined();
  });
});
