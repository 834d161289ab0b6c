import { ConfigReader } from '@backstage/config';
import type { JsonObject } from '@crossplane-portal/plugin-crossplane-portal-common';
import { readConfig } from '../readConfig';

export function sampleConfig(catalog: JsonObject = {}) {
  return readConfig(
    new ConfigReader({
      app: { baseUrl: 'https://portal.example.org' },
      crossplanePortal: { clusters: [{ name: 'local' }], catalog },
    }),
  );
}
