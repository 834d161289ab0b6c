import { SECRET, waitFor } from 'sandbox';
import { expect, plantedPassword, unique } from '../harness';
import { card, CONNECTION_TYPE } from './card';
import {
  addressOf,
  childOf,
  controlledBy,
  OPERATOR,
  pausedXr,
  secretOf,
  statusOf,
  test,
  untilListed,
  widgetWithSecret,
} from './widgets';

test.describe('proving ownership', () => {
  test("references, labels and names do not make someone else's Secret ours", async ({
    portal,
    cluster,
    scratch,
    widgets,
  }) => {
    const [loose, named, labelled, abroad, child] = [
      'loose',
      'named',
      'labelled',
      'abroad',
      'child',
    ].map(unique);
    const victim = await widgetWithSecret(cluster, widgets, 'team-a', {
      password: plantedPassword(),
    });
    const xr = await pausedXr(
      cluster,
      widgets.type,
      'team-a',
      [
        ...[victim.secret, loose, abroad].map(name => ({ ...SECRET, name })),
        { ...OPERATOR, name: child },
        { ...widgets.type, name: victim.params.name },
      ],
      { writeConnectionSecretToRef: { name: named, namespace: 'team-b' } },
    );
    const stringData = { password: plantedPassword() };
    const labels = { 'crossplane.io/composite': xr.metadata.name };
    const ownerReferences = controlledBy(xr).map(owner => ({
      ...owner,
      controller: false,
    }));
    const operator = await cluster.create(childOf(victim.xr, OPERATOR, child));
    for (const secret of [
      secretOf(operator, `${child}-app`, stringData),
      {
        ...SECRET,
        metadata: { name: loose, namespace: 'team-a', ownerReferences },
        stringData,
      },
      {
        ...SECRET,
        metadata: { name: labelled, namespace: 'team-a', labels },
        stringData,
      },
      {
        ...SECRET,
        metadata: { name: named, namespace: 'team-a' },
        type: CONNECTION_TYPE,
        stringData,
      },
      {
        ...SECRET,
        metadata: { name: abroad, namespace: 'team-b', labels },
        stringData,
      },
    ])
      await scratch.create(secret);
    const params = addressOf(widgets.name, xr);
    await untilListed(portal, params);

    const { read, reveal } = card(portal, params, 'platform-admin');
    expect(await read()).toMatchObject({ secrets: [], withheld: [] });
    for (const name of [
      victim.secret,
      loose,
      named,
      labelled,
      abroad,
      `${child}-app`,
    ])
      expect(await statusOf(reveal(name)), name).toBe(404);
  });

  test("an operator's Secret needs no controller if the XRD names it and it has no other owner", async ({
    portal,
    cluster,
    scratch,
    widgets,
  }) => {
    const names = ['sole', 'shared'].map(unique);
    const xr = await pausedXr(
      cluster,
      widgets.type,
      'team-a',
      names.map(name => ({ ...OPERATOR, name })),
    );
    const [sole, shared] = await Promise.all(
      names.map(name => cluster.create(childOf(xr, OPERATOR, name))),
    );
    const password = plantedPassword();
    for (const owners of [[sole], [shared, sole]]) {
      await scratch.create({
        ...SECRET,
        metadata: {
          name: `${owners[0].metadata.name}-app`,
          namespace: 'team-a',
          ownerReferences: owners
            .flatMap(controlledBy)
            .map(owner => ({ ...owner, controller: undefined })),
        },
        stringData: { password },
      });
    }
    const params = addressOf(widgets.name, xr);
    await expect
      .poll(async () => (await untilListed(portal, params)).connectionSecrets)
      .toHaveLength(2);

    const { read, reveal } = card(portal, params);
    expect((await read()).secrets).toMatchObject([{ name: `${names[0]}-app` }]);
    expect((await reveal(`${names[0]}-app`)).data).toEqual({ password });
    expect(await statusOf(reveal(`${names[1]}-app`))).toBe(404);
  });

  test('an adopted Secret is withheld, with the reason', async ({
    portal,
    cluster,
    scratch,
    widgets,
  }) => {
    const name = unique('older');
    const secret = await scratch.create({
      ...SECRET,
      metadata: { name, namespace: 'team-a' },
      stringData: { password: plantedPassword() },
    });
    // Timestamps are in whole seconds.
    const xr = await waitFor('a younger resource', async () => {
      const made = await pausedXr(cluster, widgets.type, 'team-a', [
        { ...SECRET, name },
      ]);
      return (
        made.metadata.creationTimestamp > secret.metadata.creationTimestamp &&
        made
      );
    });
    await cluster.patch(secret, {
      metadata: { ownerReferences: controlledBy(xr) },
    });

    const { read, reveal } = card(portal, addressOf(widgets.name, xr));
    expect(await read()).toMatchObject({
      secrets: [],
      withheld: [
        { name, reason: expect.stringContaining('older than the resource') },
      ],
    });
    expect(await statusOf(reveal(name))).toBe(403);
  });
});
