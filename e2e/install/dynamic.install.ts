import { test } from '@playwright/test';
import { expect, unique } from '../harness';
import { WITH_LOADER } from './releases';
import { withAdopter } from './withAdopter';

test(`${WITH_LOADER.name}, as dynamic plugins`, ({ request }) =>
  withAdopter('dynamic', async ({ adopter, cluster }) => {
    await test.step('install Backstage', () => adopter.install(WITH_LOADER));
    for (const heading of [
      'As dynamic plugins',
      '4. Give it access to the cluster',
      'If you sign in as the guest',
    ])
      await test.step(heading, () => adopter.follow(heading));
    await test.step('the plugins bring no package of Backstage', () =>
      adopter.run(
        `test -z "$(find dynamic-plugins-root -path '*/node_modules/@backstage')"`,
      ));
    const { url, program } = await test.step('5. Start', () =>
      adopter.start('5. Start'));

    const session = await request.get(`${url}/api/auth/guest/refresh`);
    const { token } = (await session.json()).backstageIdentity;
    const headers = { Authorization: `Bearer ${token}` };
    const get = async (path: string) =>
      (await request.get(`${url}/api/${path}`, { headers })).text();
    const name = unique('reports');

    await test.step('the plugin takes a request, and records it in the tables that it migrated', async () => {
      const offering = 'buckets.storage.example.org';
      await expect
        .poll(() => get('crossplane-portal/v1/offerings'))
        .toContain(offering);
      const created = await request.post(
        `${url}/api/crossplane-portal/v1/resources`,
        {
          headers,
          data: {
            cluster: 'dev',
            offering,
            namespace: 'team-a',
            name,
            spec: {},
          },
        },
      );
      expect(created.status(), await created.text()).toBe(201);
      expect(
        await cluster.kubectl('get', 'buckets', '--namespace', 'team-a'),
      ).toContain(name);
      await expect
        .poll(() => get('crossplane-portal/v1/activity'))
        .toContain(name);
    });

    await test.step('the catalog module makes its entity', () =>
      expect
        .poll(() => get('catalog/entities?filter=kind=resource'), {
          timeout: 60_000,
        })
        .toContain(name));

    await test.step('the scaffolder module adds its actions', async () => {
      expect(await get('scaffolder/v2/actions')).toContain(
        '"id":"crossplane-portal:resource:create"',
      );
    });

    await test.step('the config schema keeps the token out of the log', () => {
      expect(program.log()).toContain('The token is ***.');
    });

    expect(program.log()).not.toMatch(/crossplane-portal\S* \S*error/);
  }));
