import {
  endpoints,
  fieldError,
  refusalCoding,
  streamEndpoint,
  type Endpoint,
  type JsonObject,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import { z } from 'zod';

const errorBody = z.object({
  error: z.object({ name: z.string(), message: z.string(), ...refusalCoding }),
  response: z.object({ statusCode: z.number() }),
  fieldErrors: z.array(fieldError).optional(),
});

function schemaOf(schema: z.core.$ZodType) {
  const { $schema: _, ...rest } = z.toJSONSchema(schema, {
    io: 'input',
    unrepresentable: 'any',
  });
  return rest;
}

function parametersOf(
  schema: z.ZodObject | undefined,
  place: 'path' | 'query',
) {
  return Object.entries(schema?.shape ?? {}).map(([name, value]) => ({
    name,
    in: place,
    required: place === 'path',
    schema: schemaOf(value),
  }));
}

function operationOf(
  operationId: string,
  {
    summary,
    params,
    query,
    body,
    bodyMediaType = 'application/json',
    response,
    mediaType = 'application/json',
  }: Endpoint,
) {
  return {
    operationId,
    summary,
    parameters: [
      ...parametersOf(params, 'path'),
      ...parametersOf(query, 'query'),
    ],
    requestBody: body && {
      required: true,
      content: { [bodyMediaType]: { schema: schemaOf(body) } },
    },
    responses: {
      '2XX': {
        description: 'Success',
        content: { [mediaType]: { schema: schemaOf(response) } },
      },
      default: {
        description: 'An error',
        content: {
          'application/json': {
            schema: { $ref: '#/components/schemas/Error' },
          },
        },
      },
    },
  };
}

export function openApiDocument(): JsonObject {
  const paths: Record<string, Record<string, unknown>> = {
    [streamEndpoint.path]: { get: operationOf('stream', streamEndpoint) },
  };
  for (const [name, endpoint] of Object.entries<Endpoint>(endpoints)) {
    (paths[endpoint.path.replace(/:(\w+)/g, '{$1}')] ??= {})[
      endpoint.method.toLowerCase()
    ] = operationOf(name, endpoint);
  }
  return {
    openapi: '3.1.0',
    info: { title: 'Crossplane Portal', version: '1' },
    servers: [{ url: '/api/crossplane-portal/v1' }],
    security: [{ backstage: [] }],
    paths: paths as JsonObject,
    components: {
      schemas: { Error: schemaOf(errorBody) as JsonObject },
      securitySchemes: { backstage: { type: 'http', scheme: 'bearer' } },
    },
  };
}
