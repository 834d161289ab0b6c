import { loadConfigSchema } from '@backstage/config-loader';
import { createHash } from 'node:crypto';
import { globSync, readFileSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { repoPath } from 'sandbox';
import { Portal } from '../harness';
import { Declarations } from './compare/declarations';
import { OpenApi } from './compare/openApi';
import { Schema } from './compare/schema';

// Reads what today's commit promises, from its files and from a running portal.

const inRepo = (pattern: string) =>
  globSync(pattern, { cwd: repoPath() }).sort();
const read = (path: string) => readFileSync(repoPath(path), 'utf8');

async function get<Reply>(portal: Portal, path: string): Promise<Reply> {
  const reply = await portal.fetch('service', `/api${path}`);
  if (!reply.ok) throw new Error(`${path} answered ${reply.status}`);
  return reply.json();
}

interface Action {
  id: string;
  attributes?: object;
  schema: { input?: Schema; output?: Schema };
}

function declareActions(actions: Action[]): Declarations {
  return Object.fromEntries(
    actions
      .filter(({ id }) => id.startsWith('crossplane-portal:'))
      .map(({ id, attributes, schema: { input, output } }) => [
        id,
        { fixed: attributes, input, output },
      ]),
  );
}

async function permissions(portal: Portal): Promise<Declarations> {
  const metadata = await get<{
    permissions: { name: string }[];
    rules: { name: string; resourceType: string; paramsSchema?: Schema }[];
  }>(portal, '/crossplane-portal/.well-known/backstage/permissions/metadata');
  return Object.fromEntries([
    ...metadata.permissions.map(({ name, ...fixed }) => [name, { fixed }]),
    ...metadata.rules.map(({ name, resourceType, paramsSchema }) => [
      `rule ${name}`,
      { fixed: { resourceType }, input: paramsSchema },
    ]),
  ]);
}

/** Each package's `config.d.ts`, as Backstage compiles it to check an adopter's config. */
async function config(): Promise<Declarations> {
  const loaded = await loadConfigSchema({
    dependencies: [],
    packagePaths: inRepo('plugins/*/package.json').map(path => repoPath(path)),
    excludePackageDependencies: true,
  });
  const { schemas } = loaded.serialize() as unknown as {
    schemas: { packageName: string; value: Schema }[];
  };
  return Object.fromEntries(
    schemas.map(({ packageName, value }) => [packageName, { input: value }]),
  );
}

/** A database that has run a migration never runs it again, so an edit to one would split the installations. */
function migrations(): Declarations {
  return Object.fromEntries(
    inRepo('plugins/*/migrations/*').map(path => [
      path,
      {
        fixed: {
          sha256: createHash('sha256').update(read(path)).digest('hex'),
        },
      },
    ]),
  );
}

function commands(): Declarations {
  const { scripts } = JSON.parse(read('package.json'));
  return Object.fromEntries(Object.keys(scripts).map(name => [name, {}]));
}

/** By the name of their file in a snapshot. */
type Readers = Record<
  string,
  (portal: Portal) => Declarations | Promise<Declarations>
>;

export const DECLARATIONS: Readers = {
  commands,
  config,
  migrations,
  permissions,
};

/** Only a whole portal lists these. */
export const ACTIONS: Readers = {
  'mcp-actions': async portal => {
    const path = '/crossplane-portal/.backstage/actions/v1/actions';
    return declareActions(
      (await get<{ actions: Action[] }>(portal, path)).actions,
    );
  },
  'scaffolder-actions': async portal =>
    declareActions(await get(portal, '/scaffolder/v2/actions')),
};

export function openApi(portal: Portal): Promise<OpenApi> {
  return get(portal, '/crossplane-portal/v1/openapi.json');
}

/** By the name of their file in a snapshot. `api-reports --check` holds each to its source. */
export function apiReports(): Record<string, string> {
  return Object.fromEntries(
    inRepo('plugins/*/report.api.md').map(path => [
      `${basename(dirname(path))}.api.md`,
      read(path),
    ]),
  );
}
