import {
  annotations,
  formatPath,
  isCrossplaneField,
  labelOf,
  memberSchema,
  specField,
  type Field,
  type JsonSchema,
  type OfferingAddress,
  type ValuePath,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import { useQuery } from '@tanstack/react-query';
import { usePortalClient } from '../api/hooks';
import { offeringQuery } from '../api/offeringQuery';
import { useT } from '../translation';

type T = ReturnType<typeof useT>;

export const PAUSED = 'crossplane.io/paused';

const annotationLabels = new Map([
  [annotations.components, 'form.service'],
  [annotations.system, 'form.system'],
  [annotations.expiresAt, 'form.expiresAt'],
  [annotations.onExpiry, 'changes.diff.onExpiry'],
  [PAUSED, 'changes.diff.paused'],
] as const);

const crossplaneLabels = new Map([
  ['compositionRef', 'form.composition'],
  ['compositionRef.name', 'form.composition'],
  ['compositionRevisionRef', 'resources.field.revision'],
  ['compositionRevisionRef.name', 'resources.field.revision'],
] as const);

function known<Key>(labels: ReadonlyMap<string, Key>, name: string) {
  return labels.get(name);
}

function specLabels(steps: ValuePath, parent: Field | undefined): string[] {
  if (!steps.length) return [];
  const [step, ...rest] = steps;
  if (typeof step === 'number')
    return [`${step + 1}`, ...specLabels(rest, parent?.element())];
  const field = parent?.children().find(({ key }) => key === step);
  // The keys of a map are the user's own. Without a schema, any key might be one.
  const isOwn = parent ? !field : !/^[a-z][a-zA-Z\d]*$/.test(step);
  return [
    field?.label ?? (isOwn ? step : labelOf(step)),
    ...specLabels(rest, field ?? parent?.element()),
  ];
}

/** What the form calls the field at a path from the resource's root. The schema is absent once an offering is gone. */
export function fieldLabel(
  path: ValuePath,
  schema: JsonSchema | undefined,
  t: T,
): string {
  const [root, group, key] = path.map(String);
  if (root === 'metadata' && path.length === 3) {
    if (group === 'labels') return t('changes.diff.label', { key });
    if (group === 'annotations') {
      const label = known(annotationLabels, key);
      return label ? t(label) : t('changes.diff.annotation', { key });
    }
  }
  if (root !== 'spec' || path.length < 2) return formatPath(path);
  if (!isCrossplaneField(schema ?? {}, group))
    return specLabels(path.slice(1), schema && specField(schema)).join(' › ');
  const steps = path.slice(group === 'crossplane' && key ? 2 : 1);
  const label = known(crossplaneLabels, steps.join('.'));
  return label ? t(label) : specLabels(steps, undefined).join(' › ');
}

export function useOfferingSchema(address: OfferingAddress) {
  // Every entry of a list asks. The stream says when an offering changes.
  return useQuery({
    ...offeringQuery(usePortalClient(), address),
    select: offering => offering.schema,
    staleTime: 60_000,
    retryOnMount: false,
  });
}

export function useFieldLabel(address: OfferingAddress) {
  const t = useT();
  const schema = useOfferingSchema(address).data;
  return (path: ValuePath) => fieldLabel(path, schema, t);
}

/** Gives the schema of the field at a path from the resource's root, where the offering has one. */
export function useFieldSchema(address: OfferingAddress) {
  const spec = useOfferingSchema(address).data;
  return ([root, ...steps]: ValuePath) =>
    steps.reduce<JsonSchema | undefined>(
      (schema, step) =>
        typeof step === 'number' ? schema?.items : memberSchema(schema, step),
      root === 'spec' ? spec : undefined,
    );
}
