import { execFile } from 'node:child_process';
import { existsSync, rmSync, writeFileSync } from 'node:fs';
import { repoPath, waitFor } from 'sandbox';
import { stringify } from 'yaml';
import { expect, Portal, unique } from '../harness';
import { needsRenderer, part, test } from '../preview/fixtures';
import {
  at,
  FIRST,
  Fleet,
  LOCAL,
  note,
  partsIn,
  previewing as withRenderer,
} from './fixtures';

const RENAMED = note('account') + note('settings');
const IMPACTS = '/platform/local/impacts';

test.beforeEach(({ state }) => needsRenderer(state));

test('an impact groups the resources that would get a Composition, nested ones too, and applies nothing', async ({
  cluster,
  scratch,
  previewing: { portal, auditEvents },
}) => {
  const given = { cluster, scratch, portal };
  const fleet = await Fleet.start(given);
  const [first] = fleet.revisions;
  const pin = {
    compositionUpdatePolicy: 'Manual',
    compositionRevisionRef: { name: first },
  };
  await fleet.add({ a: {}, 'team-b/b': {}, pinned: { crossplane: pin } });
  const outer = await Fleet.start(
    given,
    part('inner', 'spec: {}', { ...fleet.offer.type, metadata: 'name: inner' }),
    { kind: 'Stack' },
  );
  await outer.add({ stack: {} });
  fleet.resources.push({ metadata: { name: 'inner' } } as never);
  await fleet.untilAll(({ health }) => health === 'ready');

  const yaml = stringify(fleet.composition(RENAMED));
  const reply = await portal.api('platform-admin', IMPACTS, {
    method: 'POST',
    body: { composition: yaml },
  });
  expect(reply.status).toBe(202);
  const impact = await fleet.untilPreviewed((await reply.json()).id);
  expect(impact).toMatchObject({
    state: 'done',
    verdict: 'destructive',
    total: 4,
    unchanged: 0,
    movesAtOnce: 3,
    groups: [{ count: 4, destructive: true, state: 'complete' }],
  });
  const [group] = impact.groups;
  expect(partsIn(group)).toEqual(['delete login', 'create account']);
  expect(group.owners).toEqual([
    { owner: 'group:default/team-a', count: 3 },
    { owner: 'group:default/team-b', count: 1 },
  ]);
  expect(
    group.resources.map(one => [one.name, one.movesAtOnce, one.parent?.name]),
  ).toEqual([
    ['a', true, undefined],
    ['inner', true, 'stack'],
    ['pinned', false, undefined],
    ['b', true, undefined],
  ]);

  const viewer = portal.as('platform-viewer');
  const own = await viewer.getResourceImpact({
    params: { ...LOCAL, id: impact.id, namespace: 'team-b', name: 'b' },
  });
  expect(own.preview.parts).toContainEqual(
    expect.objectContaining({
      action: 'delete',
      name: expect.stringMatching(/^b-/),
    }),
  );
  const markdown = await portal.api(
    'platform-viewer',
    `${IMPACTS}/${impact.id}`,
    {
      headers: { accept: 'text/markdown' },
    },
  );
  expect(markdown.headers.get('content-type')).toMatch(/^text\/markdown/);
  expect(await markdown.text()).toContain('### 4 resources would lose parts');
  expect(
    (await viewer.listImpacts({ params: LOCAL, query: fleet.params })).items,
  ).toMatchObject([{ id: impact.id, total: 4 }]);

  expect(
    await fleet.impact({ composition: fleet.composition(FIRST) }),
  ).toMatchObject({ verdict: 'unchanged', unchanged: 4, groups: [] });
  expect(
    await fleet.impact({
      composition: fleet.composition('{{ fail "no quota" }}'),
    }),
  ).toMatchObject({
    verdict: 'destructive',
    groups: [{ count: 4, error: expect.stringContaining('no quota') }],
  });
  expect(Object.values(await fleet.positions())).toEqual([1, 1, 1, 1]);
  expect((await fleet.page()).compositions[0].revisions).toHaveLength(1);
  const events = JSON.stringify(await auditEvents(impact.id));
  expect(events).toContain('start-impact');
  expect(events).not.toContain('apiVersion');
});

test('a revision that has deleted parts is told of, and shown with its difference', async ({
  cluster,
  scratch,
  previewing: { portal, notifications },
}) => {
  const fleet = await Fleet.start({ cluster, scratch, portal });
  await fleet.add({ a: {}, 'team-b/b': {} });
  const told = () =>
    notifications.filter(({ payload }) =>
      payload.title.includes(fleet.offer.name),
    );
  const harmless = await fleet.publish(FIRST + note('extra'));
  await fleet.untilAll(
    one => one.revision === harmless && one.health === 'ready',
  );
  const harmful = await fleet.publish(RENAMED + note('extra'));

  await expect
    .poll(() => told().at(-1)?.payload.title)
    .toBe(
      `2 resources lost parts on moving to revision 3 of ${fleet.offer.name}`,
    );
  expect(told().at(-1)).toMatchObject({
    recipients: { entityRef: ['group:default/platform'] },
    payload: {
      description: expect.stringContaining('(ConfigMap) of team-a/a, team-b/b'),
    },
  });
  expect((await fleet.page()).compositions[0].revisions).toEqual([
    {
      name: harmful,
      revision: 3,
      createdAt: expect.any(String),
      resources: 2,
      deleted: {
        resources: 2,
        kinds: ['ConfigMap'],
        lastAt: expect.any(String),
      },
    },
    {
      name: harmless,
      revision: 2,
      createdAt: expect.any(String),
      resources: 0,
    },
    expect.not.objectContaining({ deleted: expect.anything() }),
  ]);
  const { runs } = await portal.as('platform-viewer').compareRevisions({
    params: { ...LOCAL, from: harmless, to: harmful },
  });
  expect(runs.filter(({ type }) => type !== 'kept')).toEqual([
    { type: 'removed', lines: [expect.stringMatching(/name: login$/)] },
    { type: 'added', lines: [expect.stringMatching(/name: account$/)] },
  ]);
});

test('an impact goes on after a restart, and can be cancelled', async ({
  cluster,
  scratch,
  state,
  extraPlugin,
}) => {
  // A renderer that does nothing while a file exists.
  const [renderer, gate, directory] = ['renderer', 'gate', 'database'].map(
    name => test.info().outputPath(name),
  );
  const { preview } = state.clusters[0];
  writeFileSync(
    renderer,
    `#!/bin/sh\nwhile [ -e '${gate}' ]; do touch '${gate}.met'; sleep 0.1; done\nexec '${preview.renderer}' "$@"\n`,
    { mode: 0o755 },
  );
  const start = () =>
    extraPlugin({
      clusters: withRenderer(state, { preview: { ...preview, renderer } }),
      config: [
        {
          backend: { database: { connection: { directory } } },
          crossplanePortal: { limits: { previewSeconds: 120 } },
        },
      ],
    });
  const first = await start();
  const fleet = await Fleet.start({ cluster, scratch, portal: first.portal });
  await fleet.add({ a: {}, b: {}, gone: {} });
  writeFileSync(gate, '');
  const body = { composition: fleet.composition(RENAMED) };
  const ask = () => fleet.admin.startImpact({ params: LOCAL, body });
  const [kept, cancelled] = [await ask(), await ask()];
  await waitFor('the renderer', () => existsSync(`${gate}.met`));
  expect(await fleet.admin.cancelImpact(at(cancelled))).toMatchObject({
    state: 'cancelled',
    verdict: 'unknown',
    previewed: 0,
  });
  await first.stop();

  await cluster.delete(fleet.named('gone'));
  rmSync(gate);
  const second = await start();
  fleet.admin = second.portal.as('platform-admin');
  expect(await fleet.untilPreviewed(kept.id)).toMatchObject({
    state: 'done',
    total: 3,
    gone: 1,
    groups: [{ count: 2, state: 'complete' }],
  });
  expect(await fleet.untilPreviewed(cancelled.id)).toMatchObject({
    previewed: 0,
  });
  await second.stop();
});

test('what cannot be previewed is refused with the cause', async ({
  cluster,
  scratch,
  portal: withoutRenderer,
  previewing: { portal },
}) => {
  const fleet = await Fleet.start({ cluster, scratch, portal });
  const composition = fleet.composition(FIRST);
  const withSpec = spec => ({
    composition: { ...composition, spec: { ...composition.spec, ...spec } },
  });
  const { type } = fleet.offer;
  for (const [body, status, words] of [
    [{}, 400, 'exactly one of'],
    [{ composition, revision: fleet.revisions[0] }, 400, 'exactly one of'],
    [{ revision: unique('none') }, 404, 'no Composition revision named'],
    [{ composition: 'a: [' }, 422, 'Line 1'],
    [withSpec({ compositeTypeRef: { ...type, kind: 'None' } }), 422, 'No XRD'],
    [
      withSpec({
        compositeTypeRef: { ...type, apiVersion: `${fleet.offer.group}/v9` },
      }),
      422,
      `composes this kind as ${type.apiVersion}`,
    ],
  ] as const)
    await expect(fleet.impact(body)).rejects.toMatchObject({
      status,
      message: expect.stringContaining(words),
    });
  await expect(() =>
    expect(
      withoutRenderer
        .as('platform-admin')
        .startImpact({ params: LOCAL, body: { composition } }),
    ).rejects.toThrow('Previews are not set up'),
  ).toPass();
});

test('the example for CI prints the Markdown, and fails unless nothing is lost', async ({
  cluster,
  scratch,
  state,
  extraPlugin,
  previewing,
}) => {
  const fleet = await Fleet.start({
    cluster,
    scratch,
    portal: previewing.portal,
  });
  await fleet.add({ a: {} });
  const { ref: subject } = await previewing.portal.as('service').getCaller();
  const services = [
    { subject, verbs: ['impact'], offerings: [fleet.offer.name] },
  ];
  const { portal, stop } = await extraPlugin({
    clusters: withRenderer(state),
    config: [{ crossplanePortal: { services } }],
  });
  fleet.admin = portal.as('platform-admin');
  await expect(() => fleet.untilAll(() => true)).toPass();

  async function run(on: Portal, text: string) {
    const file = test.info().outputPath(unique('composition'));
    writeFileSync(file, text);
    const env = { PORTAL_URL: on.url, PORTAL_TOKEN: await on.token('service') };
    const args = [repoPath('examples/ci/impact.mjs'), 'local', file];
    return new Promise(resolve =>
      execFile(process.execPath, args, { env }, (error, stdout, stderr) =>
        resolve([error?.code ?? 0, stdout + stderr]),
      ),
    );
  }
  const yamlOf = (template: string) => stringify(fleet.composition(template));
  const saying = expect.stringContaining;
  expect(
    await Promise.all([
      run(portal, yamlOf(note('login') + note('settings', 'two'))),
      run(portal, yamlOf(RENAMED)),
      run(portal, 'kind: Deployment'),
      run(previewing.portal, yamlOf(FIRST)),
    ]),
  ).toEqual([
    [0, saying('- Change `ConfigMap (settings)`: `data.text`')],
    [1, saying('- Delete `ConfigMap (login)`')],
    [2, saying('found "Deployment"')],
    [2, saying('403')],
  ]);

  // It may ask about that offering alone, and sees no values.
  const service = portal.as('service');
  const [{ id }] = (await service.listImpacts({ params: LOCAL, query: {} }))
    .items;
  await expect(
    service.getResourceImpact({ params: { ...fleet.address('a'), id } }),
  ).rejects.toMatchObject({ status: 403 });
  const other = await Fleet.start({ cluster, scratch, portal });
  await expect(
    service.startImpact({
      params: LOCAL,
      body: { revision: other.revisions[0] },
    }),
  ).rejects.toMatchObject({ status: 403 });
  await stop();
});
