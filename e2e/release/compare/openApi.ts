import { isDeepStrictEqual } from 'node:util';
import { keyedBreaks } from './keyed';
import { Direction, inlineRefs, Schema, schemaBreaks } from './schema';

type Content = Record<string, { schema: Schema }>;

interface Operation {
  operationId: string;
  security?: unknown;
  parameters?: {
    name: string;
    in: string;
    required?: boolean;
    schema: Schema;
  }[];
  requestBody?: { required?: boolean; content: Content };
  responses: Record<string, { content?: Content }>;
}

export interface OpenApi {
  servers?: unknown;
  security?: unknown;
  paths: Record<string, Record<string, Operation>>;
}

function operationsOf({ paths }: OpenApi): Record<string, Operation> {
  return Object.fromEntries(
    Object.entries(paths).flatMap(([path, methods]) =>
      Object.entries(methods).map(([method, operation]) => [
        `${method.toUpperCase()} ${path}`,
        operation,
      ]),
    ),
  );
}

/** The parameters in one place, as the schema of an object that holds them. */
function parametersOf({ parameters = [] }: Operation, place: string): Schema {
  const here = parameters.filter(parameter => parameter.in === place);
  return {
    properties: Object.fromEntries(here.map(p => [p.name, p.schema])),
    required: here.filter(p => p.required).map(p => p.name),
  };
}

function contentBreaks(
  old: { content?: Content } | undefined,
  now: { content?: Content } | undefined,
  direction: Direction,
  at: string,
): string[] {
  return keyedBreaks(old?.content, now?.content, `${at} `, (was, is) =>
    schemaBreaks(was.schema, is.schema, direction, at),
  );
}

function changed<Part>(old: Part, now: Part, keys: (keyof Part & string)[]) {
  return keys.filter(key => !isDeepStrictEqual(old[key], now[key]));
}

function operationBreaks(old: Operation, now: Operation, at: string): string[] {
  const needsBody = now.requestBody?.required && !old.requestBody?.required;
  return [
    ...changed(old, now, ['operationId', 'security']).map(
      key => `${at} ${key}: was changed`,
    ),
    ...['path', 'query', 'header', 'cookie'].flatMap(place =>
      schemaBreaks(
        parametersOf(old, place),
        parametersOf(now, place),
        'input',
        `${at} ${place}`,
      ),
    ),
    ...(needsBody ? [`${at} body: is required now`] : []),
    ...contentBreaks(old.requestBody, now.requestBody, 'input', `${at} body`),
    ...keyedBreaks(old.responses, now.responses, `${at} `, (was, is, status) =>
      contentBreaks(was, is, 'output', status),
    ),
  ];
}

/** What a client that was written for the released document would miss in today's. */
export function openApiBreaks(released: OpenApi, today: OpenApi): string[] {
  const [old, now] = [released, today].map(inlineRefs);
  return [
    ...changed(old, now, ['servers', 'security']).map(
      key => `${key}: was changed`,
    ),
    ...keyedBreaks(operationsOf(old), operationsOf(now), '', operationBreaks),
  ];
}
