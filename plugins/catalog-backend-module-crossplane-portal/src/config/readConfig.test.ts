import { ConfigReader } from '@backstage/config';
import { sampleResource } from '../__fixtures__/samples';
import { sampleConfig } from './__fixtures__/sampleConfig';
import { readConfig } from './readConfig';

const app = { baseUrl: 'https://portal.example.org/' };

it('refuses to start without clusters, which would evict every entity', () => {
  expect(() => readConfig(new ConfigReader({ app }))).toThrow(
    'crossplanePortal.catalog.clusters',
  );
});

it.each([
  [{ namespace: ['team-a'] }, /crossplanePortal.catalog: .*"namespace"/],
  [{ clusters: ['Local'] }, 'crossplanePortal.catalog.clusters[0]'],
  [{ templates: 'sometimes' }, 'crossplanePortal.catalog.templates'],
])('names the key of %j', (catalog, message) => {
  expect(() => sampleConfig(catalog)).toThrow(message);
});

it('links to wherever the page is mounted', () => {
  const { links } = readConfig(
    new ConfigReader({
      app,
      crossplanePortal: { pagePath: 'infra/', catalog: { clusters: [] } },
    }),
  );
  expect(links.resource(sampleResource('db'))).toBe(
    'https://portal.example.org/infra/resources/local/dbs.example.org/team-a/db',
  );
});
