import {
  isJsonObject,
  type JsonObject,
  type JsonValue,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import { arrayAt, objectAt, stringAt } from '../kubeObject';

/** What a Composition cannot run without. */
export interface Needs {
  functions: string[];
  /** The API groups of providers that it names as an `apiVersion`. */
  groups: string[];
}

/** What a cluster has. Either is undefined where it could not be read. */
export type Installed = { [Need in keyof Needs]?: Set<string> };

const API_VERSION = /apiVersion["']? ?[:=] ?["']?([a-z0-9.-]{1,253})\/v\d/g;
const COMMENT = /^[ \t]*#.*$/gm;

/** A step's input can be in any language, so this goes by its text. */
function groupsIn(value: JsonValue, key = ''): string[] {
  if (Array.isArray(value)) return value.flatMap(item => groupsIn(item));
  if (isJsonObject(value))
    return Object.entries(value).flatMap(([name, v]) => groupsIn(v, name));
  const text = `${key}: ${String(value).replace(COMMENT, '')}`;
  return [...text.matchAll(API_VERSION)].map(([, group]) => group);
}

/** A function's own kinds are served by no cluster. */
const isOfProvider = (group: string) =>
  /\.(crossplane|upbound)\.io$/.test(group) && !/(^|\.)fn\./.test(group);

export function needsOf(composition: JsonObject): Needs {
  const steps = arrayAt(composition, 'spec', 'pipeline');
  const groups = groupsIn([
    // Not the input's own `apiVersion`, which is its function's.
    ...steps.map(step => ({ ...objectAt(step, 'input'), apiVersion: '' })),
    ...arrayAt(composition, 'spec', 'resources'),
  ]);
  return {
    functions: steps.flatMap(
      step => stringAt(step, 'functionRef', 'name') ?? [],
    ),
    groups: [...new Set(groups)].filter(isOfProvider),
  };
}

/** Why a Composition cannot be used, as far as that is known. */
export function unmetNeedOf(
  needs: Needs,
  { functions, groups }: Installed,
): string | undefined {
  const fn = needs.functions.find(name => functions && !functions.has(name));
  if (fn) return `The function ${fn} is not installed.`;
  const group = needs.groups.find(name => groups && !groups.has(name));
  return group && `The provider of ${group} is not installed, or not active.`;
}
