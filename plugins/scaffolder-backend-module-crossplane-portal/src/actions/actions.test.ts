import { readdir } from 'node:fs/promises';
import { createMockActionContext } from '@backstage/plugin-scaffolder-node-test-utils';
import {
  hideSecrets,
  PortalError,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import { parse } from 'yaml';
import { createAction } from './create';
import { deleteAction } from './delete';
import { manifestAction } from './manifest';
import { updateAction } from './update';
import { waitAction } from './wait';
import { createMockDirectory } from '@backstage/backend-test-utils';

const address = {
  cluster: 'local',
  offering: 'dbs.example.org',
  namespace: 'team-a',
  name: 'db',
};
const resource = 'local/dbs.example.org/team-a/db';
const summary = {
  ...address,
  uid: 'one',
  health: 'ready',
  connectionSecrets: ['db-connection'],
  warnings: [],
};
const pullRequest = {
  url: 'https://git.example.org/pulls/1',
  state: 'open',
  action: 'create',
};
const refusal = status =>
  new PortalError({ name: 'Error', message: `Refused with ${status}`, status });
const workspace = createMockDirectory();

function setUp(calls = {}) {
  const user = { grantTask: jest.fn(async () => ({})), ...calls };
  const service = {
    getTaskProgress: jest.fn(),
    follow: jest.fn(async ({ onOpen }) => onOpen()),
  };
  const portal = {
    asInitiator: () => user,
    asService: service,
    links: { resource: ({ name }) => `/${name}` },
  };
  const saved = new Map();
  async function run(action, input, secrets?) {
    const outputs = {};
    await action(portal).handler({
      ...createMockActionContext({ workspacePath: workspace.path }),
      input,
      secrets,
      step: { id: 'step' },
      output: (name, value) => Object.assign(outputs, { [name]: value }),
      async checkpoint({ key, fn }) {
        if (!saved.has(key)) saved.set(key, await fn());
        return saved.get(key);
      },
    });
    return outputs;
  }
  return { user, service, run };
}

it.each([createAction, waitAction, updateAction, deleteAction, manifestAction])(
  '%p has examples that fit its schema',
  make => {
    const { id, examples, schema } = make({});
    expect(examples).not.toHaveLength(0);
    for (const { example } of examples) {
      const [{ action, input }] = parse(example).steps;
      expect(action).toBe(id);
      expect(Object.keys(schema.input.properties)).toEqual(
        expect.arrayContaining(Object.keys(input)),
      );
    }
  },
);

describe('create', () => {
  it('lays its inputs over the form, and is not repeated by a retry that has lost the secrets', async () => {
    const { user, run } = setUp({
      createResource: jest.fn(async () => summary),
    });
    const form = {
      ...address,
      spec: { password: 'hunter2', size: 1 },
      components: ['a'],
    };
    const { request, secrets } = hideSecrets(form, {}, 'field');
    const input = { request, spec: { size: 2 }, components: ['b'] };
    const first = await run(createAction, input, secrets);
    expect(await run(createAction, input)).toEqual(first);
    expect(user.createResource.mock.calls.map(([{ body }]) => body)).toEqual([
      {
        ...address,
        spec: { password: 'hunter2', size: 2 },
        components: ['a', 'b'],
        requestId: expect.stringMatching(/.\/step$/),
      },
    ]);
    await expect(
      run(createAction, { ...input, name: 'other' }),
    ).rejects.toThrow('no secret for spec.password');
  });

  it('returns the pull request where delivery is by Git', async () => {
    const { run } = setUp({
      createResource: async () => ({ ...address, pullRequest, warnings: [] }),
    });
    expect(await run(createAction, address)).toMatchObject({
      resource,
      pullRequestUrl: pullRequest.url,
    });
  });

  it('names a missing input', async () => {
    await expect(setUp().run(createAction, { name: 'db' })).rejects.toThrow(
      'offering: Required',
    );
  });
});

describe('wait', () => {
  it('goes on with an expired token and through an outage', async () => {
    const { service, run } = setUp({
      grantTask: () => Promise.reject(refusal(401)),
    });
    service.getTaskProgress
      .mockRejectedValueOnce(refusal(503))
      .mockResolvedValue({ summary });
    service.follow.mockImplementation(async ({ onEvent }) =>
      setTimeout(onEvent, 10, { event: 'upsert' }),
    );
    expect(await run(waitAction, { resource })).toMatchObject({
      health: 'ready',
      secretName: 'db-connection',
    });
  });

  it('blames the expired token where no step had got a grant', async () => {
    const { service, run } = setUp({
      grantTask: () => Promise.reject(refusal(401)),
    });
    service.getTaskProgress.mockRejectedValue(refusal(403));
    await expect(run(waitAction, { resource })).rejects.toThrow(
      'no longer valid; retry the task',
    );
  });

  it('reads nothing for a user who is refused', async () => {
    const { service, run } = setUp({
      grantTask: () => Promise.reject(refusal(403)),
    });
    await expect(run(waitAction, { resource })).rejects.toThrow('403');
    expect(service.getTaskProgress).not.toHaveBeenCalled();
  });

  it.each([
    [undefined, 'will not become ready: it does not exist'],
    [
      { ...summary, uid: '', pullRequest: { ...pullRequest, state: 'closed' } },
      'which is closed',
    ],
    [{ ...summary, stale: true }, 'not ready after 0.5 seconds'],
    [
      { ...summary, pullRequest: { ...pullRequest, state: 'merged' } },
      'not ready after 0.5 seconds',
    ],
  ])('does not take %j for ready', async (seen, message) => {
    const { service, run } = setUp();
    service.getTaskProgress.mockResolvedValue({ summary: seen });
    await expect(
      run(waitAction, { resource, timeoutSeconds: 0.5 }),
    ).rejects.toThrow(message);
  });

  it('does not wait for a review', async () => {
    const { service, run } = setUp();
    service.getTaskProgress.mockResolvedValue({
      summary: { ...summary, uid: '', pullRequest },
    });
    const outputs = await run(waitAction, { resource });
    expect([outputs.pullRequestUrl, outputs.health]).toEqual([
      pullRequest.url,
      undefined,
    ]);
  });
});

it('update merges its patch into the spec as it was read', async () => {
  const base = {
    password: '[redacted]',
    tags: { a: '1', b: '2' },
    zones: ['x', 'y'],
  };
  const { user, run } = setUp({
    getResource: async () => ({
      uid: 'one',
      spec: base,
      components: ['component:default/shop'],
      maskedVersions: { password: 'v1' },
    }),
    updateResource: jest.fn(async () => summary),
  });
  await run(updateAction, {
    resource,
    spec: { tags: { a: null, c: '' }, zones: ['z'] },
  });
  expect(user.updateResource.mock.calls[0][0].body).toEqual({
    uid: 'one',
    base,
    spec: { ...base, tags: { b: '2', c: '' }, zones: ['z'] },
    baseLinks: { components: ['component:default/shop'] },
    baseMaskedVersions: { password: 'v1' },
  });
});

describe('delete', () => {
  it('spares a new resource of the same name on a retry', async () => {
    const getResource = jest
      .fn()
      .mockResolvedValueOnce(summary)
      .mockResolvedValue({ ...summary, uid: 'two' });
    const { user, run } = setUp({
      getResource,
      deleteResource: jest.fn(async () => summary),
    });
    await run(deleteAction, { resource });
    await run(deleteAction, { resource });
    expect(user.deleteResource.mock.calls.map(([{ query }]) => query)).toEqual([
      { uid: 'one' },
    ]);
  });

  it('fails for an offering that does not exist', async () => {
    const missing = () => Promise.reject(refusal(404));
    await expect(
      setUp({ getResource: missing, getOffering: missing }).run(deleteAction, {
        resource,
      }),
    ).rejects.toThrow('404');
  });
});

it('manifest writes no password into the workspace', async () => {
  const manifest = { spec: { admin: { password: '[redacted]' } } };
  const { run } = setUp({
    createResource: async () => ({ manifest, defaultedSpec: {}, warnings: [] }),
  });
  await expect(run(manifestAction, address)).rejects.toThrow(
    'password-like spec.admin.password',
  );
  expect(await readdir(workspace.path)).toEqual([]);
});
