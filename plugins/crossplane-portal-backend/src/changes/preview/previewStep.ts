/*
 * The pipeline's preview step. A preview that cannot be made stops no change; one
 * that deletes parts of a protected resource does.
 */
import { ServiceUnavailableError, toError } from '@backstage/errors';
import type { LoggerService } from '@backstage/backend-plugin-api';
import {
  refusal,
  type ObjectName,
  type Preview,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import type { ClusterAsCaller } from '../../access/impersonation';
import { KubeError, UnreachableError } from '../../kube/KubeError';
import { coded, ProtectedError } from '../../model/errors';
import { objectAt } from '../../model/kubeObject';
import { machineryOf } from '../../model/machinery';
import { objectsOf } from '../../model/tree';
import { isProtected } from '../../queries/protection';
import { RendererError } from '../../renderer/RendererError';
import { wantedBy, type ComposedPlan } from '../Plan';
import { flatten, type PartTree } from './parts';
import { predict } from './predict';
import type { Renderers } from './Renderers';
import { chooseRevision } from './revisions';
import { visibleParts } from './visibleParts';
import { secretsPlannedBy, xrChangeOf } from './xrChange';

export interface PreviewServices {
  renderers: Pick<Renderers, 'use'>;
  logger: LoggerService;
}

/** Whether the resource would move to another Composition or revision. This needs no renderer. */
function changesRevision(
  { definitions }: Pick<ClusterAsCaller, 'definitions'>,
  plan: ComposedPlan,
): boolean {
  if (plan.action === 'create') return false;
  const { tree, xrd, placement, spec } = plan.resource;
  const xr = objectsOf(tree).find(({ role }) => role === 'composite');
  const [before, after] = [spec, objectAt(wantedBy(plan), 'spec')].map(side => {
    const machinery = machineryOf(placement.shape, side);
    const choice = chooseRevision(definitions, xrd, machinery);
    return choice.type === 'chosen' ? choice.revision : undefined;
  });
  // Of a claim whose XR cannot be read, only its own spec is known.
  const current = xr ? xr.composition?.revision : before;
  // Unless it is paused, a resource gets its newest revision with or without this change.
  const moves = tree.object.paused || after !== before;
  return !!current && after !== current && moves;
}

const deletes = ({ part }: PartTree) => part.action === 'delete';

async function requireUnprotected(
  { portalApi, objects }: Pick<ClusterAsCaller, 'portalApi' | 'objects'>,
  resource: ObjectName,
  parts: PartTree[],
): Promise<void> {
  if (!flatten(parts).some(deletes)) return;
  const nested = flatten(parts)
    .filter(tree => objects.defined(tree.ref) && flatten([tree]).some(deletes))
    .map(({ ref }) => ref);
  for (const ref of [resource, ...nested]) {
    if (!(await isProtected(portalApi, ref))) continue;
    throw coded(
      ProtectedError,
      ref === resource
        ? refusal('deletes-protected-parts', { name: ref.name })
        : refusal('deletes-protected-nested', { kind: ref.kind }),
    );
  }
}

/** Why there is no preview, in words that quote nothing of the resource. */
export function reasonOf(error: unknown, logger: LoggerService): string {
  if (error instanceof RendererError) return error.message;
  if (error instanceof KubeError || error instanceof UnreachableError)
    return 'The cluster did not give what the preview needs.';
  // Its message could quote what was being rendered.
  const { name, stack = '' } = toError(error);
  const frames = stack
    .split('\n')
    .filter(line => /^ +at .*:\d+\)?$/.test(line));
  logger.error(`A preview failed with ${name}\n${frames.join('\n')}`);
  return "The preview failed. The backend's log says where.";
}

/** `signal` ends a preview that nobody waits for, and then this throws. */
export async function previewStep(
  { renderers, logger }: PreviewServices,
  cluster: ClusterAsCaller,
  plan: ComposedPlan,
  asked: { caller: string; signal?: AbortSignal },
): Promise<Preview> {
  let trees: PartTree[] = [];
  let preview: Omit<Preview, 'destructive'>;
  try {
    const planned = secretsPlannedBy(plan);
    preview = await renderers.use(
      cluster,
      { ...asked, planned },
      async rendering => {
        const { reader, xrdOf } = rendering;
        const { change, reasons } = await xrChangeOf(
          cluster,
          reader,
          xrdOf,
          plan,
        );
        const {
          parts: all,
          fatal,
          ...doubts
        } = await predict(change, rendering);
        trees = all ?? [];
        const { parts, withheld } = await visibleParts(
          cluster.callerApi,
          reader.kinds,
          trees,
        );
        reasons.push(...doubts.reasons);
        if (withheld) reasons.push('You may not read some of the parts.');
        const reason = reasons.join(' ') || undefined;
        const state = reason ? 'partial' : 'complete';
        return { state: all ? state : 'unavailable', reason, parts, fatal };
      },
    );
  } catch (error) {
    // The caller has left, or the portal is stopping.
    if (error instanceof ServiceUnavailableError) throw error;
    asked.signal?.throwIfAborted();
    preview = {
      state: 'unavailable',
      reason: reasonOf(error, logger),
      parts: [],
    };
  }
  if (plan.action === 'update')
    await requireUnprotected(cluster, plan.resource.tree.ref, trees);
  const blind = preview.state !== 'complete' && changesRevision(cluster, plan);
  return { ...preview, destructive: blind || flatten(trees).some(deletes) };
}
