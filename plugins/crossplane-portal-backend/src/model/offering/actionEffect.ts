/*
 * What an offering's action makes of one resource. Its expressions see the spec as its readers do,
 * so no action can copy a masked value to where it would show.
 */
import {
  celInputOf,
  conditionOf,
  evaluateJson,
  formatPath,
  shownSpecInput,
  timeInputOf,
  withValueAt,
  type JsonObject,
  type JsonSchema,
  type OfferingAction,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import { objectAt } from '../kubeObject';
import type { ActionDefinition, Assignment } from './actions';

export interface ActionSubject {
  name: string;
  spec: JsonObject;
  schema: JsonSchema;
}

type Variables = Parameters<typeof evaluateJson>[1];
type Effect = { spec: JsonObject } | { problem: string };

const variablesOf = ({ name, spec, schema }: ActionSubject) => ({
  spec: shownSpecInput(spec, schema),
  name,
});

export const appliesTo = (
  { when = true }: ActionDefinition,
  subject: ActionSubject,
) => conditionOf(when, variablesOf(subject));

/** Every expression sees the spec as it was. One that gives null removes its field. */
function assign(
  assignments: Assignment[],
  variables: Variables,
  onto: { spec: JsonObject; schema?: JsonSchema },
): Effect {
  let { spec } = onto;
  for (const { path, value } of assignments) {
    const result =
      typeof value === 'string'
        ? evaluateJson(value, variables)
        : { type: 'value' as const, value };
    if (result.type === 'failure')
      return {
        problem: `Its value for ${formatPath(['spec', ...path])} cannot be worked out: ${result.problem}.`,
      };
    spec = objectAt(
      withValueAt(onto.schema, spec, path, result.value ?? undefined),
    );
  }
  return { spec };
}

/** The spec that an action with `set` leaves. */
export function effectOf(
  action: ActionDefinition,
  subject: ActionSubject,
  inputs: JsonObject,
  now: number,
): Effect {
  const variables = {
    ...variablesOf(subject),
    inputs: celInputOf(inputs, action.inputs?.schema),
    now: timeInputOf(now),
  };
  return assign(action.set ?? [], variables, subject);
}

/** An action as a page shows it, or nothing where it does not apply or cannot be worked out. */
export function offeredAction(
  action: ActionDefinition,
  subject: ActionSubject,
): OfferingAction | undefined {
  if (appliesTo(action, subject) !== true) return undefined;
  const { name, title, description, inputs, request } = action;
  if (!request) return { name, title, description, inputs: inputs?.schema };
  const effect = assign(request.spec, variablesOf(subject), { spec: {} });
  return 'spec' in effect
    ? {
        name,
        title,
        description,
        request: { offering: request.offering, ...effect },
      }
    : undefined;
}
