import {
  isLocked,
  memberSchema,
  type JsonSchema,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import type { ActionDefinition, Assignment } from './actions';
import {
  mistakeIn,
  TEXT,
  TIME,
  unknownFieldIn,
  type Scope,
} from './tryExpression';

/** `target` is the schema of the spec that gets the values, where that is known. */
function assignmentMistakes(
  assignments: Assignment[],
  scope: Scope,
  target?: JsonSchema,
): string[] {
  return assignments.flatMap(({ path, value }) => {
    const field = path.reduce(memberSchema, target);
    const mistake =
      (target && unknownFieldIn(target, 'spec', path)) ||
      (field && isLocked(field) && 'That field is locked.') ||
      (typeof value === 'string' && mistakeIn(value, scope, field?.type));
    return mistake ? `its value for spec.${path.join('.')}. ${mistake}` : [];
  });
}

/** A sentence for each part of an action that cannot work on a version of the schema. */
export function actionMistakes(
  { name, when, inputs, set = [], request }: ActionDefinition,
  spec: JsonSchema,
  targets: {
    schemaOf(offering: string): JsonSchema | undefined;
    problemOf(offering: string): string | undefined;
  },
): string[] {
  const scope = { spec, name: { ...TEXT, example: 'example' } };
  const condition =
    typeof when === 'string' && mistakeIn(when, scope, 'boolean');
  const missing = request && targets.problemOf(request.offering);
  return [
    ...(condition ? [`its condition. ${condition}`] : []),
    ...(missing ? [`its request. ${missing}`] : []),
    ...assignmentMistakes(
      set,
      { ...scope, inputs: inputs?.schema ?? { type: 'object' }, now: TIME },
      spec,
    ),
    ...(request
      ? assignmentMistakes(
          request.spec,
          scope,
          targets.schemaOf(request.offering),
        )
      : []),
  ].map(mistake => `The action ${name} has a mistake in ${mistake}`);
}
