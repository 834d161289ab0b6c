/*
 * What becomes of one resource on another revision, which the cluster need not
 * have. It reads with the portal's credential, and writes nothing.
 */
import type { LoggerService } from '@backstage/backend-plugin-api';
import { ServiceUnavailableError } from '@backstage/errors';
import type {
  FleetResource,
  JsonObject,
  Preview,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import type { Cluster } from '../../index/Cluster';
import { UnreachableError } from '../../kube/KubeError';
import { applyEdits } from '../../model/edits';
import { objectAt, stringAt } from '../../model/kubeObject';
import { machineryOf, machineryPath } from '../../model/machinery';
import { placementOf } from '../../model/placement';
import type { Xrd } from '../../model/xrd';
import { liveResourceOf } from '../../queries/readResource';
import { updateOf } from '../Plan';
import { nameOf, shapeOf } from '../preview/objects';
import { predict } from '../preview/predict';
import { reasonOf } from '../preview/previewStep';
import type { Lookups, Renderers } from '../preview/Renderers';
import {
  chooseRevision,
  clusterRevisions,
  wouldFollow,
  type RevisionFor,
} from '../preview/revisions';
import { visibleParts } from '../preview/visibleParts';
import { xrChangeOf } from '../preview/xrChange';

/** All impacts take their turns as one caller, which leaves half the places to people. */
const CALLER = 'impacts';

export interface MovePreviewing {
  renderers: Pick<Renderers, 'use'>;
  logger: LoggerService;
  cluster: Cluster;
  lookups: Lookups;
  signal: AbortSignal;
}

export interface Candidate {
  composition: string;
  /** The name of one that the cluster has, or the whole of one that it lacks. */
  revision: string | JsonObject;
}

export interface PreviewedMove {
  preview: Preview;
  /** These two are absent where the resource could not be read. */
  from?: string;
  movesAtOnce?: boolean;
}

const NO_CHANGE: Preview = { state: 'complete', destructive: false, parts: [] };

const revisionIn = (machinery: JsonObject) =>
  stringAt(machinery, 'compositionRevisionRef', 'name');

async function read(cluster: Cluster, subject: FleetResource) {
  const { cluster: at, offering, namespace, name, uid } = subject;
  const xrd = cluster.definitions.xrd(offering);
  const placement = xrd && placementOf(xrd, namespace);
  if (!placement) return undefined;
  const { type } = placement;
  const object = await cluster.portalApi.get(type, placement.namespace, name);
  if (object?.metadata.uid !== uid || object.metadata.deletionTimestamp)
    return undefined;
  const address = { cluster: at, offering, namespace, name };
  return liveResourceOf(cluster, { address, xrd, placement }, object);
}

async function play(
  { renderers, cluster, lookups, signal }: MovePreviewing,
  subject: FleetResource,
  { composition, revision }: Candidate,
  found: Omit<PreviewedMove, 'preview'>,
): Promise<Preview | undefined> {
  const resource = await read(cluster, subject);
  if (!resource) return undefined;
  const { definitions, portalApi } = cluster;
  const posted = typeof revision === 'string' ? undefined : revision;
  const name = typeof revision === 'string' ? revision : nameOf(revision).name;
  const getsIt = (xrd: Xrd, machinery: JsonObject) => {
    if (posted) return wouldFollow(definitions, xrd, machinery, posted);
    const choice = chooseRevision(definitions, xrd, machinery);
    return choice.type === 'chosen' && choice.revision === name;
  };
  const asked = { caller: CALLER, signal, lookups, background: true };

  return renderers.use(cluster, asked, async rendering => {
    const { reader, xrdOf } = rendering;
    // Its reasons are left out: that a resource is paused only delays what it would get.
    const { change } = await xrChangeOf(
      { callerApi: portalApi, definitions },
      reader,
      xrdOf,
      updateOf(resource, []),
    );
    const shape = shapeOf(change.xrd);
    const now = machineryOf(shape, objectAt(change.after, 'spec'));
    if (stringAt(now, 'compositionRef', 'name') !== composition)
      return undefined;
    found.from = revisionIn(now);
    found.movesAtOnce = found.from !== name && getsIt(change.xrd, now);
    if (found.from === name) return NO_CHANGE;

    const { before, after: usual } = clusterRevisions(
      definitions,
      lookups.revisions,
    );
    // A nested XR of the same Composition gets a posted one too, if it follows the latest.
    const after: RevisionFor = async (xrd, machinery) => {
      const named = revisionIn(machinery) === name;
      if (posted && (named || getsIt(xrd, machinery)))
        return { type: 'chosen', revision: posted };
      return (named ? before : usual)(xrd, machinery);
    };
    const path = ['spec', ...machineryPath(shape), 'compositionRevisionRef'];
    const {
      parts: trees,
      reasons,
      fatal,
    } = await predict(
      {
        ...change,
        after: applyEdits(change.after, [{ path, value: { name } }]),
        revisions: { before, after },
      },
      rendering,
    );
    const { parts } = await visibleParts(portalApi, reader.kinds, trees ?? []);
    const reason = reasons.join(' ') || undefined;
    const known = reason ? 'partial' : 'complete';
    const state = trees ? known : 'unavailable';
    const destructive =
      state !== 'complete' || parts.some(({ action }) => action === 'delete');
    return { state, reason, destructive, parts, fatal };
  });
}

/**
 * Undefined if the resource has gone, or has left the Composition. It throws only
 * for what passes: an abort, or a cluster that is out of reach.
 */
export async function previewMove(
  previewing: MovePreviewing,
  subject: FleetResource,
  candidate: Candidate,
): Promise<PreviewedMove | undefined> {
  const found = {};
  try {
    const preview = await play(previewing, subject, candidate, found);
    return preview && { ...found, preview };
  } catch (error) {
    if (
      error instanceof UnreachableError ||
      error instanceof ServiceUnavailableError
    )
      throw error;
    previewing.signal.throwIfAborted();
    const reason = reasonOf(error, previewing.logger);
    return {
      ...found,
      preview: { state: 'unavailable', reason, destructive: true, parts: [] },
    };
  }
}
