import {
  annotations,
  resourceEntityRef,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import { Catalog } from '../catalog/Catalog';
import { expect, test } from '../harness';
import { fact, panel, rows } from './pages';

const OFFERING = 'applications.platform.example.org';

test("a component's tab lists what is in its own dependsOn", async ({
  openAs,
  page,
  scratch,
}) => {
  const { name } = (await scratch.example('bucket')).metadata;
  const ref = resourceEntityRef({
    cluster: 'local',
    offering: 'buckets.storage.example.org',
    namespace: 'team-a',
    name,
  });
  // The demo's catalog reads only its own files, so the component is made in the reply.
  await page.route('**/entities/by-name/component/default/billing', route =>
    route.fulfill({
      json: {
        apiVersion: 'backstage.io/v1alpha1',
        kind: 'Component',
        metadata: { name: 'billing', namespace: 'default' },
        spec: { type: 'service', owner: 'team-a', dependsOn: [ref] },
      },
    }),
  );
  await openAs(
    'team-a-dev',
    '/catalog/default/component/billing/infrastructure',
  );
  await expect(rows(page)).toHaveText([new RegExp(name)]);
});

test("a resource's entity page shows what uses it and what it depends on", async ({
  openAs,
  portal,
  cluster,
  scratch,
}) => {
  const application = await scratch.example('application');
  const { name } = application.metadata;
  await cluster.patch(application, {
    metadata: {
      annotations: {
        [annotations.components]: 'webshop',
        [annotations.expiresAt]: 'sprint 12',
      },
    },
  });
  const entity = () =>
    new Catalog(portal).resource(`local/${OFFERING}/team-a/${name}`);
  await expect
    .poll(async () =>
      (await entity())?.relations.filter(({ type }) => type === 'dependsOn'),
    )
    .toHaveLength(2);

  const page = await openAs(
    'team-a-dev',
    `/catalog/default/resource/${(await entity()).metadata.name}`,
  );
  const card = panel(page, 'Live status');
  const linksOf = (label: string) => fact(card, label).getByRole('link');
  await expect(linksOf('Used by')).toHaveText(['webshop']);
  await expect(linksOf('Depends on')).toHaveCount(2);
  await expect(card).toContainText('“sprint 12” is not a date');
  await linksOf('Depends on').first().click();
  await expect(linksOf('Part of')).toHaveText([name]);
});
