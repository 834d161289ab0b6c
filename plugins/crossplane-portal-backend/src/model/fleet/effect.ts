/*
 * What a preview comes to once all that is particular to its resource is left
 * out, so that resources with the same fate can be counted together.
 */
import { createHash } from 'node:crypto';
import {
  canonicalJson,
  NO_NAMESPACE,
  type Effect,
  type JsonValue,
  type PartEffect,
  type Preview,
  type PreviewPart,
  type ResourceAddress,
} from '@crossplane-portal/plugin-crossplane-portal-common';

const ACTIONS = ['delete', 'update', 'create', 'keep'];

const digestOf = (value: unknown) =>
  createHash('sha256')
    .update(canonicalJson(JSON.parse(JSON.stringify(value)) as JsonValue))
    .digest('hex')
    .slice(0, 16);

export const placeOf = ({
  parent,
  resourceName,
}: Pick<PreviewPart, 'parent' | 'resourceName'>) =>
  parent ? `${parent}/${resourceName}` : resourceName;

/** The parts that a preview deletes or creates, each as its kind and its place in the Composition. */
export function partsWith(
  action: 'delete' | 'create',
  { parts }: Pick<Preview, 'parts'>,
): string[] {
  return parts
    .filter(part => part.action === action)
    .map(part => `${part.kind} (${placeOf(part)})`)
    .sort();
}

/** Names what a destructive preview loses. To accept one loss is not to accept another, nor one that is only partly known. */
export function lossOf(preview: Preview): string | undefined {
  if (!preview.destructive || preview.fatal) return undefined;
  const kept = preview.parts.filter(({ staysInCloud }) => staysInCloud);
  return digestOf([
    preview.state,
    partsWith('delete', preview),
    partsWith('delete', { parts: kept }),
  ]);
}

/** A function's message tends to name the resource, which would make a group of each. */
function generalize(
  text: string | undefined,
  { name, namespace }: Pick<ResourceAddress, 'name' | 'namespace'>,
) {
  const standIns = new Map([[name, '<name>']]);
  if (namespace !== NO_NAMESPACE && namespace !== name)
    standIns.set(namespace, '<namespace>');
  // A name such as `a` or `the` is more often a word.
  return text?.replace(/\w+(?:[.-]+\w+)*/g, word =>
    /^[a-z]{1,3}$/.test(word) ? word : (standIns.get(word) ?? word),
  );
}

function partEffectOf(part: PreviewPart): PartEffect {
  const { action, apiVersion, kind, resourceName, parent, staysInCloud } = part;
  return {
    action,
    apiVersion,
    kind,
    resourceName,
    parent,
    staysInCloud,
    refused: part.refusal ? true : undefined,
    fields:
      action === 'update' ? part.fields.map(({ path }) => ({ path })) : [],
  };
}

/** Undefined where every part is known to stay as it is. */
export function effectOf(
  preview: Preview,
  resource: Pick<ResourceAddress, 'name' | 'namespace'>,
): { id: string; effect: Effect } | undefined {
  const { state, destructive, fatal, reason } = preview;
  const parts = preview.parts
    .filter(({ action, refusal }) => action !== 'keep' || refusal)
    .map(partEffectOf)
    .sort(
      (a, b) =>
        ACTIONS.indexOf(a.action) - ACTIONS.indexOf(b.action) ||
        placeOf(a).localeCompare(placeOf(b), 'en'),
    );
  if (state === 'complete' && !parts.length) return undefined;
  const unavailable = state === 'unavailable';
  const effect = {
    state,
    destructive,
    fatal: fatal ? (true as const) : undefined,
    loss: lossOf(preview),
    parts,
    error: generalize(fatal ?? (unavailable ? reason : undefined), resource),
    reason: unavailable ? undefined : generalize(reason, resource),
  };
  return { id: digestOf(effect), effect };
}

/** Lowest for what is sure to delete parts, then for what may. */
export function rankOf({ destructive, parts }: Effect): number {
  if (parts.some(({ action }) => action === 'delete')) return 0;
  return destructive ? 1 : 2;
}
