import { freePort, refTo } from 'sandbox';
import { GitHubStandIn } from '../gitops/GitHubStandIn';
import { expect, plantedPassword, Portal, test } from '../harness';
import { Relay } from '../harness/Relay';
import { approval, expectStory, historyOf } from '../history/fixtures';
import { edit } from '../preview/fixtures';
import { untilOffered } from '../security/widgets';
import { proxied } from './proxied';
import { replicaOptions } from './replicaOptions';

const SPEC = {
  type: 'object',
  properties: { size: { type: 'integer' }, password: { type: 'string' } },
};
const MADE = 'create applied sandbox';
const EDITED = 'edit applied team-a-dev';
const never = () => new Promise(() => {});

/** Each resource's name says at which step its change is when the replica is killed. */
const STORIES = {
  'before-record': [MADE],
  'before-write': [MADE, EDITED],
  'after-write': [MADE, EDITED],
  'before-approved-read': [MADE, EDITED],
  'before-approved-write': [MADE, EDITED],
  'after-approved-write': [MADE, EDITED],
  'before-secret-write': [MADE, 'edit awaiting-secrets team-a-dev'],
  'before-delete': [MADE, 'delete applied team-a-dev'],
  'after-delete': [MADE, 'delete applied team-a-dev'],
};

test('a replica that is killed at any step of a change loses none and applies none twice', async ({
  state,
  cluster,
  scratch,
  extraBackend,
}) => {
  test.slow();
  // The run's other portals must not delete what expires.
  const offer = await scratch.offer({
    spec: SPEC,
    grant: ['get', 'list', 'watch'],
  });
  const [namespace, inGit, creating] = await Promise.all(
    [1, 2, 3].map(() => scratch.namespace('team-a')),
  );
  const addressOf = (name: string, where = namespace) => ({
    cluster: 'local',
    offering: offer.name,
    namespace: where,
    name,
  });
  const refOf = (name: string, where = namespace) =>
    refTo(offer.type, name, where);

  const { proxy, kubeconfig } = await proxied(
    state,
    state.clusters[0].kubeconfig,
  );
  const host = await new GitHubStandIn().start();
  const ports = [await freePort(), await freePort()];
  const balancer = await Relay.start(ports[0]);
  const baseUrl = `http://127.0.0.1:${balancer.port}`;
  const replica = replicaOptions(state, {
    app: { baseUrl },
    backend: { baseUrl },
    integrations: host.integration,
    crossplanePortal: {
      policies: [approval()],
      gitPollSeconds: 1,
      catalog: { offerings: [offer.name] },
      clusters: [
        {
          name: 'local',
          kubeconfig,
          namespaces: [namespace, inGit, creating],
          delivery: {
            mode: 'direct',
            overrides: [
              {
                namespaces: [inGit],
                mode: 'pull-request',
                repository: host.repository,
              },
            ],
          },
        },
      ],
    },
  });
  const first = await extraBackend({ ...replica, port: ports[0] });
  const second = await extraBackend({ ...replica, port: ports[1] });
  const portal = new Portal(baseUrl, state.serviceToken);
  const [team, admin] = [portal.as('team-a-dev'), portal.as('platform-admin')];

  try {
    await untilOffered(portal, offer.name, namespace);
    const generations = {};
    for (const name of [...Object.keys(STORIES), 'by-kubectl']) {
      const made = await scratch.create({ ...refOf(name), spec: { size: 1 } });
      generations[name] = (await cluster.untilReady(made)).metadata.generation;
    }

    // Both replicas see these, and one records each.
    await cluster.patch(refOf('by-kubectl'), { spec: { size: 2 } });
    await cluster.patch(refOf('by-kubectl'), {
      metadata: {
        annotations: {
          'crossplane-portal.io/expires-at': '2020-01-01',
          'crossplane-portal.io/on-expiry': 'delete',
        },
      },
    });
    await cluster.untilGone(refOf('by-kubectl'));

    const approved = Object.keys(STORIES).filter(n => n.includes('approved'));
    const waiting = await Promise.all(
      approved.map(name => edit(team, addressOf(name), { size: 30 })),
    );
    const reads = {};
    const bodyOf = async (name: string, spec: object) => {
      const read = await team.getResource({ params: addressOf(name) });
      const body = {
        uid: read.uid,
        base: read.spec,
        spec: { ...read.spec, ...spec },
      };
      return { params: addressOf(name), body };
    };
    const edits = await Promise.all([
      ...['before-record', 'before-write', 'after-write'].map(name =>
        bodyOf(name, { size: 5 }),
      ),
      bodyOf('before-secret-write', { password: plantedPassword() }),
    ]);

    const stopped = new Set<string>();
    let creates = 0;
    proxy.tamper = ({ method, url, swallowReply }) => {
      if (url.searchParams.has('dryRun') || url.searchParams.has('watch'))
        return undefined;
      let name = url.pathname.split('/').pop();
      if (method === 'POST' && url.pathname.includes(creating))
        name = creates++ ? 'after-create' : 'before-create';
      if (!/^(before|after)-/.test(name)) return undefined;
      if (method === 'GET') {
        // The second read is the one under the resource's lock.
        reads[name] = (reads[name] ?? 0) + 1;
        if (!/record|read/.test(name) || reads[name] < 2) return undefined;
      }
      stopped.add(name);
      return name.startsWith('before') ? never() : swallowReply();
    };
    const create = (name: string, where: string) =>
      team.createResource({
        body: { ...addressOf(name, where), spec: { size: 5 } },
      });
    const calls = [
      create('before-create', creating),
      ...edits.map(one => team.updateResource(one)),
      ...waiting.map(({ change }) =>
        admin.approveChange({ params: change, body: {} }),
      ),
      ...['before-delete', 'after-delete'].map(name =>
        team.deleteResource({ params: addressOf(name) }),
      ),
    ].map(call => call.catch(() => 'lost'));
    await expect.poll(() => creates).toBe(1);
    calls.push(create('after-create', creating).catch(() => 'lost'));
    await expect.poll(() => stopped.size).toBe(Object.keys(STORIES).length + 2);
    await cluster.untilReady(refOf('after-create', creating));

    // The host opens the pull request, and the replica dies before it has stored that.
    host.beforeCall = ({ method, url }) => {
      if (method === 'POST' && url.pathname.endsWith('/pulls'))
        void first.program.kill();
    };
    calls.push(create('proposed', inGit).catch(() => 'lost'));
    expect(new Set(await Promise.all(calls))).toEqual(new Set(['lost']));
    host.beforeCall = undefined;
    const writes = [];
    proxy.tamper = ({ method, url }) => {
      if (
        method !== 'GET' &&
        !url.searchParams.has('dryRun') &&
        url.pathname.includes('/widgets')
      )
        writes.push(`${method} ${url.pathname.split('/').pop()}`);
    };
    balancer.pointAt(ports[1]);

    for (const [name, story] of Object.entries(STORIES))
      await expectStory(team, addressOf(name)).toEqual(story);
    for (const name of ['before-create', 'after-create'])
      await expectStory(team, addressOf(name, creating)).toEqual([
        'create applied team-a-dev',
      ]);
    await expectStory(team, addressOf('proposed', inGit)).toEqual([
      'create proposed team-a-dev',
    ]);
    expect(host.pulls).toHaveLength(1);
    expect(writes.sort()).toEqual([
      'DELETE before-delete',
      'PATCH before-approved-read',
      'PATCH before-approved-write',
      'PATCH before-write',
      'POST widgets',
    ]);
    for (const [name, story] of Object.entries(STORIES)) {
      if (name.endsWith('delete')) await cluster.untilGone(refOf(name));
      else
        expect((await cluster.get(refOf(name))).metadata.generation, name).toBe(
          generations[name] + Number(story.includes(EDITED)),
        );
    }
    await expectStory(team, addressOf('by-kubectl')).toEqual([
      MADE,
      'edit applied sandbox',
      'edit applied sandbox',
      'delete applied plugin:crossplane-portal',
    ]);
    expect(
      JSON.stringify(await historyOf(admin, addressOf('before-secret-write'))),
    ).not.toContain('planted');

    // What happens while no replica runs is found afterwards.
    await second.program.kill();
    await cluster.patch(refOf('before-record'), { spec: { size: 7 } });
    await cluster.delete(refOf('before-write'));
    await cluster.untilGone(refOf('before-write'));
    const third = await extraBackend({ ...replica, port: ports[1] });
    try {
      await untilOffered(portal, offer.name, namespace);
      await expectStory(team, addressOf('before-record')).toEqual([
        MADE,
        'edit applied sandbox',
      ]);
      await expectStory(team, addressOf('before-write')).toEqual([
        MADE,
        EDITED,
        'delete applied unknown',
      ]);
      expect(
        (await historyOf(team, addressOf('before-record')))[0].foundLater,
      ).toBe(true);
      await expectStory(team, addressOf('after-write')).toEqual(
        STORIES['after-write'],
      );
    } finally {
      await third.program.kill();
    }
  } finally {
    await Promise.all([first.program.kill(), second.program.kill()]);
    balancer.close();
    proxy.close();
    host.stop();
  }
});
