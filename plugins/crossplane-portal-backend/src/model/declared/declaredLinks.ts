/*
 * What a manifest's labels and annotations come to. The portal writes only its own four
 * annotations: others can steer Crossplane or a GitOps agent, and no review would show them.
 */
import {
  annotations,
  LAST_APPLIED,
  refusal,
  valueAt,
  type FieldError,
  type JsonObject,
  type ResourceLinks,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import { splitList } from '../entityRefs';
import { RefusedError } from '../errors';
import { expiryIn, type Expiry } from '../expiry';
import { annotationPath } from '../history/settings';
import { stringAt } from '../kubeObject';
import type { Manifest } from './readManifest';

const { components, system, expiresAt, onExpiry } = annotations;
const WRITTEN: string[] = [components, system, expiresAt, onExpiry];
/** These say how a manifest was once sent, and nothing of the resource. */
const TRACES = [annotations.requestedBy, annotations.requestId, LAST_APPLIED];
/** Going on without one of these, such as `crossplane.io/external-name`, would make something else than was asked for. */
const DECISIVE = /^([\w.-]+\.)?crossplane(-portal)?\.io\//;
const MOST_NAMED = 10;

/** The keys that the portal does not write, unless the resource has them as the manifest does. */
function unwritten(
  { metadata }: Manifest,
  live: JsonObject,
  place: 'labels' | 'annotations',
): string[] {
  return Object.entries(metadata[place] ?? {})
    .filter(
      ([key, value]) =>
        (place === 'labels' || ![...WRITTEN, ...TRACES].includes(key)) &&
        value !== (valueAt(live, ['metadata', place, key]) ?? null),
    )
    .map(([key]) => key.slice(0, 317));
}

const invalid = (key: string, problem: string): FieldError => ({
  path: annotationPath(key),
  ...refusal('apply-value-invalid', { problem }),
});

/** A date in a repository goes by unseen, and would delete a resource that someone has since extended. */
function deletesAtOnce(wanted: Expiry, live: JsonObject): boolean {
  const isDue = (expiry: Expiry) =>
    !!expiry.onExpiry && Date.parse(expiry.expiresAt ?? '') <= Date.now();
  return (
    isDue(wanted) &&
    !isDue(expiryIn(key => stringAt(live, ...annotationPath(key))))
  );
}

/** `live` is the object that the cluster has, or `{}`. */
export function declaredLinks(
  manifest: Manifest,
  live: JsonObject,
): { links: ResourceLinks; warnings: string[] } {
  const note = (key: string) =>
    manifest.metadata.annotations?.[key]?.trim() || undefined;
  const { invalidExpiry, ...dated } = expiryIn(note);
  const notes = unwritten(manifest, live, 'annotations');

  const errors: FieldError[] = notes
    .filter(key => DECISIVE.test(key))
    .slice(0, MOST_NAMED)
    .map(key => ({
      path: annotationPath(key),
      ...refusal('apply-annotation-refused'),
    }));
  if (invalidExpiry)
    errors.push(invalid(expiresAt, 'Use a date such as 2030-01-31'));
  if (deletesAtOnce(dated, live))
    errors.push(
      invalid(
        expiresAt,
        'This date has passed, so the resource would be deleted at once',
      ),
    );
  if (note(onExpiry) && !dated.onExpiry)
    errors.push(invalid(onExpiry, 'Its only value is delete'));
  const used = splitList(note(components));
  if (used.length > 50) errors.push(invalid(components, 'Name at most 50'));
  if (errors.length) throw new RefusedError(errors);

  const skipped = [...unwritten(manifest, live, 'labels'), ...notes];
  const named = skipped.slice(0, MOST_NAMED).join(', ');
  return {
    links: { components: used, system: note(system), ...dated },
    warnings: skipped.length
      ? [
          `The portal does not write these labels and annotations: ${named}${skipped.length > MOST_NAMED ? ' and more' : ''}.`,
        ]
      : [],
  };
}
