import { resolvePath } from './fieldErrors';

describe('resolvePath', () => {
  const object = {
    spec: {
      tags: { a: 1, 'a.b/c': 1, '7': 1 },
      users: [{ 'email.incoming': { on: true } }],
    },
  };

  it.each([
    ['spec.tags.a.b/c', ['spec', 'tags', 'a.b/c']],
    ['spec.tags[a.b/c]', ['spec', 'tags', 'a.b/c']],
    ['spec.tags[7]', ['spec', 'tags', '7']],
    [
      'spec.users[0].email.incoming.on',
      ['spec', 'users', 0, 'email.incoming', 'on'],
    ],
    ['spec.users[0].missing', ['spec', 'users', 0, 'missing']],
    ['spec.absent.inner', ['spec', 'absent', 'inner']],
  ])('reads %s against the object', (field, path) => {
    expect(resolvePath(field, object)).toEqual(path);
  });
});
