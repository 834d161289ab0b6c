import {
  checkLimits,
  toYaml,
  type JsonValue,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import { refuse } from '../../../model/errors';

/** YAML takes far longer to read and write than JSON, and the backend does nothing else meanwhile. */
const MAX_VALUES = 20_000;

function countValues(value: JsonValue): number {
  return typeof value === 'object' && value !== null
    ? Object.values(value).reduce<number>(
        (sum, member) => sum + countValues(member),
        1,
      )
    : 1;
}

/** Refuses a spec that would take too long to write as YAML, or whose file the portal could not read again. */
export function requireCommittable(spec: JsonValue): void {
  if (countValues(spec) > MAX_VALUES)
    refuse(
      ['spec'],
      `A spec that is delivered through Git may have at most ${MAX_VALUES.toLocaleString('en')} values.`,
    );
  if (checkLimits(toYaml({ spec })))
    refuse(['spec'], 'As a YAML file in Git, this would be larger than 1 MiB.');
}
