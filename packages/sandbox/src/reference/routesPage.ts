import {
  endpoints,
  RESOURCE_PATH,
  resourceFilter,
  streamEndpoint,
  type Endpoint,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import { z } from 'zod';
import { code, page, prose, table } from './markdown';

/** The endpoint table, and the one route that the router adds to it. */
export const ROUTES: Record<string, Endpoint> = {
  ...endpoints,
  stream: streamEndpoint,
};

const GENERAL = 'Offerings, lists and requests';
/** A route belongs to the first section with a prefix of its path. */
const SECTIONS: Record<string, string[]> = {
  'One resource': [RESOURCE_PATH],
  'Changes and activity': ['/changes', '/activity'],
  'The platform view': ['/platform', '/inventory'],
};

const FILTERS = Object.keys(resourceFilter.shape);

const sectionOf = ({ path }: Endpoint) =>
  Object.keys(SECTIONS).find(title =>
    SECTIONS[title].some(prefix => path.startsWith(prefix)),
  ) ?? GENERAL;

const pathOf = (path: string) => path.replace(/:(\w+)/g, '{$1}');

/** The top-level fields of an input, for each shape that it may have. */
function fieldsOf(input: z.ZodType): string {
  const schema = z.toJSONSchema(input, { io: 'input', unrepresentable: 'any' });
  return (schema.anyOf ?? schema.oneOf ?? [schema])
    .map(({ type, properties, required = [] }) => {
      if (!properties) return type === 'string' ? 'text' : 'an object';
      const names = Object.keys(properties);
      const filters = FILTERS.every(name => names.includes(name));
      return (
        [
          ...(filters ? ['the [filters](#filters)'] : []),
          ...names
            .filter(name => !filters || !FILTERS.includes(name))
            .map(name =>
              required.includes(name) ? `**${code(name)}**` : code(name),
            ),
        ].join(', ') || code('{}')
      );
    })
    .join('; or ');
}

function rowOf([name, route]: [string, Endpoint]): string[] {
  const { method, path, summary, query, body, status, mediaType } = route;
  const codes = new Set([status?.done ?? 200, status?.proposed ?? []].flat());
  return [
    code(`${method} ${pathOf(path.replace(RESOURCE_PATH, 'R'))}`),
    `${prose(summary)}.`,
    [query && `Query: ${fieldsOf(query)}.`, body && `Body: ${fieldsOf(body)}.`]
      .filter(Boolean)
      .join(' '),
    [...codes].join(' or ') + (mediaType ? `, ${code(mediaType)}` : ''),
    'limit' in route ? code(route.limit) : '',
    code(name),
  ];
}

export function routesPage(routes: Record<string, Endpoint>): string {
  return page('Routes', "the common package's endpoint tables", [
    `These are all the routes under \`/api/crossplane-portal/v1\`. [HTTP API](../http-api.md) explains how to call them, and
\`GET /openapi.json\` describes every field of their inputs and replies.`,
    `- \`R\` stands for ${code(pathOf(RESOURCE_PATH))}. An offering is named by its XRD, and \`_\` is the namespace of a cluster-scoped resource.
- Inputs in **bold** are required.
- **Success** is the status of a call that works. Where there are two, 202 means that the change waits for a pull request or an approval. A dry run answers 200.
- **Limit** is the [rate limit](config.md#limits) that a call counts against. With \`dryRun=true\`, that is always \`dryRun\`.
- **Client** is the method of \`createPortalClient\`, in the common package.`,
    ...[GENERAL, ...Object.keys(SECTIONS)].flatMap(title => [
      `## ${title}`,
      table(
        ['Route', 'What it does', 'Inputs', 'Success', 'Limit', 'Client'],
        Object.entries(routes)
          .filter(([, route]) => sectionOf(route) === title)
          .map(rowOf),
      ),
    ]),
    '## Filters',
    `The filters are ${FILTERS.map(code).join(', ')}. [The list of resources](../resources.md#link-to-a-list) says what each keeps.`,
  ]);
}
