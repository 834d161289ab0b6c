import { expect, test, unique } from '../harness';

const offering = 'dbinstances.database.example.org';
const spec = {
  name: 'orders',
  team: 'team-a',
  availabilityZone: 'eu-de-01',
  flavor: 'small',
  size: 50,
};

test('a refusal has a code and params beside its sentence', async ({
  portal,
  scratch,
}) => {
  const namespace = await scratch.namespace('team-a');
  const name = unique('db');
  const address = { cluster: 'local', offering, namespace, name };
  const team = portal.as('team-a-dev');
  async function post(caller: string, body: object) {
    const reply = await portal.api(caller, '/resources', {
      method: 'POST',
      body: { ...address, spec, ...body },
    });
    return { status: reply.status, ...(await reply.json()) };
  }

  await expect(team.getResource({ params: address })).rejects.toMatchObject({
    status: 404,
    name: 'NotFoundError',
    message: `There is no DbInstance named ${name} in ${namespace}`,
    code: 'no-such-resource-in-namespace',
    params: { kind: 'DbInstance', name, namespace },
  });

  const invalid = await post('team-a-dev', { spec: { ...spec, size: 'big' } });
  expect(invalid).toMatchObject({
    status: 422,
    error: {
      name: 'RefusedError',
      code: 'field-refused',
      params: { field: 'spec.size', 'problem.code': 'not-an-integer' },
    },
    fieldErrors: [{ path: ['spec', 'size'], code: 'not-an-integer' }],
  });

  expect((await post('team-a-dev', {})).status).toBe(201);
  const taken = await post('team-a-dev', {});
  expect(taken).toMatchObject({
    status: 409,
    error: { name: 'ConflictError', code: 'field-refused' },
  });
  expect(taken.fieldErrors).toEqual([
    {
      path: ['name'],
      message: `A DbInstance named ${name} already exists in ${namespace}.`,
      code: 'name-taken-in-namespace',
      params: { kind: 'DbInstance', name, namespace },
    },
  ]);

  expect(await post('team-b-dev', {})).toMatchObject({
    status: 403,
    error: {
      name: 'NotAllowedError',
      message: `You may not create resources in the namespace ${namespace}. It belongs to group:default/team-a.`,
      code: 'not-allowed',
      params: {
        'action.code': 'action-create',
        'scope.namespace': namespace,
        'reason.code': 'owned-by-others',
        'reason.owners': 'group:default/team-a',
      },
    },
  });
});
