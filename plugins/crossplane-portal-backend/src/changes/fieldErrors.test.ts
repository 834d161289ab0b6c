import { KubeError } from '../kube/KubeError';
import { scrubberOf } from '../model/redaction';
import { explainRefusal, resolvePath } from './fieldErrors';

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

describe('explainRefusal', () => {
  const password = 'correct-horse';
  const explain = (status: number, body: object) =>
    explainRefusal(
      new KubeError(status, body),
      { spec: {} },
      scrubberOf([password]),
    );

  it("passes on the server's words under a general code", () => {
    const causes = [{ field: 'spec.size', message: 'too large' }];
    expect(explain(422, { details: { causes } })).toMatchObject({
      message: 'spec.size: Too large',
      code: 'field-refused',
      fieldErrors: [
        { code: 'cluster-message', params: { message: 'Too large' } },
      ],
    });
  });

  it.each([
    [422, { message: `denied: ${password}` }],
    [
      422,
      {
        details: { causes: [{ field: 'spec.a', message: `not ${password}` }] },
      },
    ],
    [404, { details: { kind: 'namespaces', name: password } }],
    [413, { message: password }],
  ])('leaves no password in the params of a %i with %j', (status, body) => {
    const sent = JSON.stringify(explain(status, body));
    expect(sent).toContain('"params"');
    expect(sent).not.toContain(password);
  });
});
