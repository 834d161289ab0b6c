import { annotations } from '@crossplane-portal/plugin-crossplane-portal-common';
import { refTo, USAGE } from 'sandbox';
import { expect, Portal, test } from '../harness';

const NO_GRACE = { crossplanePortal: { retirement: { graceDays: 0 } } };

/** The reasons of each candidate in a namespace. */
async function candidates(portal: Portal, namespace: string) {
  const { items } = await portal.as('platform-viewer').listRetirable();
  return Object.fromEntries(
    items
      .filter(item => item.namespace === namespace)
      .map(({ name, reasons }) => [name, reasons]),
  );
}

async function csvLines(portal: Portal, mention: string) {
  const csv = await portal.as('platform-viewer').exportInventory();
  return csv.split('\r\n').filter(line => line.includes(mention));
}

test('a resource is judged by its whole tree, once it is old enough', async ({
  portal,
  extraPlugin,
  cluster,
  scratch,
}) => {
  const { portal: impatient } = await extraPlugin({ config: [NO_GRACE] });
  const namespace = await scratch.namespace('team-a');
  const { name } = (
    await cluster.untilReady(
      await scratch.example('application', {}, namespace),
    )
  ).metadata;
  const untilListed = (expected: object) =>
    expect.poll(() => candidates(impatient, namespace)).toEqual(expected);
  await untilListed({ [name]: ['unused'] });
  expect(await candidates(portal, namespace)).toEqual({});

  const type = {
    apiVersion: 'database.example.org/v1alpha1',
    kind: 'DbInstance',
  };
  const [database] = (await cluster.list(type)).filter(
    ({ metadata }) => metadata.namespace === namespace,
  );
  const link = (components: string | null) =>
    cluster.patch(refTo(type, database.metadata.name, namespace), {
      metadata: { annotations: { [annotations.components]: components } },
    });
  await link('left');
  await untilListed({ [name]: ['component-gone'] });
  await link('left,webshop');
  await untilListed({});
  await link(null);
  await untilListed({ [name]: ['unused'] });

  await scratch.create({
    ...refTo(USAGE, 'keep', namespace),
    spec: {
      of: { ...type, resourceRef: { name: database.metadata.name } },
      reason: 'Holds the orders',
    },
  });
  await untilListed({});
});

test('the list and the CSV say which kind they lack, until it can be listed', async ({
  portal,
  scratch,
}) => {
  const { name, group } = await scratch.offer({ grant: false });
  await expect
    .poll(() => csvLines(portal, name))
    .toEqual([expect.stringMatching(/^"local",.*"INCOMPLETE: Resources of/)]);
  await expect
    .poll(async () => (await portal.as('platform-viewer').listRetirable()).gaps)
    .toContainEqual(
      expect.objectContaining({ subject: name, state: 'forbidden' }),
    );
  await scratch.grant([group]);
  await expect.poll(() => csvLines(portal, name)).toEqual([]);
});

test('an expiry that is no date is reported, and expires nothing', async ({
  portal,
  cluster,
  scratch,
}) => {
  const namespace = await scratch.namespace('team-a');
  const bucket = await scratch.example('bucket', {}, namespace);
  await cluster.patch(bucket, {
    metadata: { annotations: { [annotations.expiresAt]: 'sprint 12' } },
  });
  await expect
    .poll(() => csvLines(portal, namespace))
    .toEqual([expect.stringContaining('""sprint 12"" is not a date')]);

  const client = portal.as('platform-viewer');
  const [summary] = (await client.listResources({ query: { namespace } }))
    .items;
  expect(summary.invalidExpiry).toBe('sprint 12');
  expect(summary.expiresAt).toBeUndefined();
  expect(await candidates(portal, namespace)).toEqual({});
  expect(JSON.stringify((await client.listRetirable()).gaps)).toContain(
    `${namespace}/${bucket.metadata.name}`,
  );
});
