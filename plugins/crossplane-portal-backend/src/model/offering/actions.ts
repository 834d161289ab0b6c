/*
 * Reads the annotation `actions`. What an action makes of a resource is in `actionEffect.ts`.
 */
import {
  annotations,
  changeAction,
  dnsLabel,
  dnsName,
  hasHint,
  isJsonObject,
  jsonObject,
  specSchemaOf,
  type JsonObject,
  type JsonValue,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import { z } from 'zod';
import { readAnnotatedList } from './annotatedList';
import { label } from './presets';

export interface Assignment {
  /** Within the spec. */
  path: string[];
  /** Text is CEL, and any other value stands for itself. */
  value: JsonValue;
}

const STEP = /\.([\w$-]+)|\["([^"]+)"\]|\['([^']+)'\]/gy;

/** Reads `spec.tags["a.b"]` as `['tags', 'a.b']`. */
function pathOf(text: string): string[] | undefined {
  const rest = text.startsWith('spec') ? text.slice('spec'.length) : '';
  const steps = [...rest.matchAll(STEP)];
  return rest && steps.map(([step]) => step).join('') === rest
    ? steps.map(([, plain, double, single]) => plain ?? double ?? single)
    : undefined;
}

const assignments = jsonObject.transform((set, context): Assignment[] => {
  if (!Object.keys(set).length) context.addIssue('It sets nothing');
  return Object.entries(set).flatMap(([text, value]) => {
    const path = pathOf(text);
    if (!path) context.addIssue(`${text} is not a path such as spec.size`);
    return path ? { path, value } : [];
  });
});

function leavesOf(object: JsonObject, under: string[] = []): Assignment[] {
  return Object.entries(object).flatMap(([key, value]) =>
    isJsonObject(value) && Object.keys(value).length
      ? leavesOf(value, [...under, key])
      : { path: [...under, key], value },
  );
}

const action = z
  .strictObject({
    // A policy tells changes apart by this name.
    name: dnsLabel.refine(
      name => !changeAction.safeParse(name).success,
      "That is the name of one of the portal's own changes",
    ),
    title: label,
    description: z.string().optional(),
    when: z.union([z.string(), z.boolean()]).optional(),
    inputs: jsonObject
      .refine(
        ({ properties }) => isJsonObject(properties),
        'Give a schema with properties',
      )
      .transform(authored => ({
        authored,
        schema: specSchemaOf({ properties: { spec: authored } }),
      }))
      // Nothing would hold the input to its value, and so it would be open.
      .refine(
        ({ schema }) => !hasHint(schema, 'x-ui-locked'),
        'An input cannot be locked',
      )
      .optional(),
    set: assignments.optional(),
    request: z
      .strictObject({
        offering: dnsName,
        spec: jsonObject.default({}).transform(spec => leavesOf(spec)),
      })
      .optional(),
  })
  .refine(({ set, request }) => !set !== !request, 'Give either set or request')
  .refine(
    ({ inputs, request }) => !(inputs && request),
    'A request has its own form, and so takes no inputs',
  );

export type ActionDefinition = z.output<typeof action>;

export const readActions = (text: string | undefined) =>
  readAnnotatedList(annotations.actions, text, action);
