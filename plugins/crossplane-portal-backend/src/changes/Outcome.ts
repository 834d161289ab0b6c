import type {
  ChangeCost,
  ChangedField,
  ChangeRef,
  JsonObject,
  PolicyMatch,
  Preview,
  PullRequest,
  ResourceAddress,
  ResourceSummary,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import type { KubeObject } from '../model/kubeObject';
import { shownManifest, shownSpec, type LiveResource } from '../model/resource';
import type { Joining } from './delivery/git/shared';

/** What the pipeline's steps have found, whatever the outcome. */
interface Findings {
  /** Its record. Absent where nothing was or is to be written. */
  change?: ChangeRef;
  /** Absent where no policy applies. */
  policies?: PolicyMatch[];
  preview?: Preview;
  /** Whether the delivery adds to the spec that was previewed, as a patch in Git can. */
  amended?: boolean;
}

export function asDelivered(preview: Preview, { amended }: Findings): Preview {
  if (!amended || preview.state === 'unavailable') return preview;
  const reason = [
    preview.reason,
    'Git adds to this spec, and the preview is of the spec without that.',
  ];
  return { ...preview, state: 'partial', reason: reason.join(' ').trim() };
}

/** The cluster has the change. */
export interface Applied extends Findings {
  type: 'applied';
  /** The resource as it is now. */
  summary: ResourceSummary;
  /** What the API server made of a create or an update. */
  object: KubeObject;
  warnings: string[];
}

/** The resource was as wanted already, so nothing was sent anywhere. */
export interface Unchanged extends Omit<Applied, 'type' | 'object'> {
  type: 'unchanged';
}

/** The change waits for approval. The summary is of the resource as it was, or of one that is yet to be created. */
export interface Held extends Omit<Unchanged, 'type'> {
  type: 'held';
  change: ChangeRef;
}

/** A pull request asks for the change. */
export interface Proposed extends Findings {
  type: 'proposed';
  address: ResourceAddress;
  pullRequest: PullRequest;
  warnings: string[];
}

/** What would come of the change. Nothing was written. */
export interface DryRun extends Findings {
  type: 'dry-run';
  /** What a create would send, or the object as it would be. Neither this nor the spec holds a password. */
  manifest: JsonObject;
  defaultedSpec: JsonObject;
  /** How it would go. `checkedBy` says what judged the spec, and is absent where none is written. */
  delivery:
    | { type: 'none' | 'direct' }
    | {
        type: 'pull-request';
        checkedBy?: 'cluster' | 'schema';
        joining?: Joining;
      };
  /** Absent where nothing gives the offering a price. */
  cost?: ChangeCost;
  /** Given for an update. */
  diff?: ChangedField[];
  warnings: string[];
}

export type Delivered = Applied | Unchanged | Proposed | Held;

/** How a change ended. One that is refused or fails throws instead. */
export type Outcome = Delivered | DryRun;

export function applied(
  { summary, object }: Pick<LiveResource, 'summary' | 'object'>,
  warnings: string[] = [],
): Applied {
  return { type: 'applied', summary, object, warnings };
}

/** The dry run of a change that would leave a resource like this. */
export function dryRunOf(
  resource: LiveResource,
  warnings: string[] = [],
  delivery: DryRun['delivery'] = { type: 'direct' },
): DryRun {
  return {
    type: 'dry-run',
    manifest: shownManifest(resource),
    defaultedSpec: shownSpec(resource),
    delivery,
    warnings,
  };
}
