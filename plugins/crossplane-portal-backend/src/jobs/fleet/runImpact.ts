import type { LoggerService } from '@backstage/backend-plugin-api';
import type { Limit } from 'p-limit';
import {
  previewMove,
  type PreviewedMove,
} from '../../changes/fleet/previewMove';
import type { Renderers } from '../../changes/preview/Renderers';
import type { Cluster } from '../../index/Cluster';
import { effectOf } from '../../model/fleet/effect';
import type {
  ImpactResult,
  ImpactStore,
  ImpactSubject,
} from '../../store/fleet/ImpactStore';

/** For how long previews share what they have read of kinds, functions and revisions. */
const LOOKUPS_MS = 10_000;

export interface ImpactServices {
  impacts: ImpactStore;
  renderers: Pick<Renderers, 'use' | 'lookupsOf' | 'placesPerCaller'>;
  /** Shared by this replica's impacts, so that none spends its time limit waiting for another. */
  places: Limit;
  logger: LoggerService;
}

function resultOf(subject: ImpactSubject, move?: PreviewedMove): ImpactResult {
  if (!move) return { type: 'gone' };
  const { preview } = move;
  const group = effectOf(preview, subject);
  return group
    ? { type: 'group', preview, ...group }
    : { type: 'unchanged', preview };
}

/** Previews the resources that an impact has left. After a throw it is taken up again where it was. */
export async function runImpact(
  { impacts, renderers, places, logger }: ImpactServices,
  cluster: Cluster,
  id: string,
  stopped: AbortSignal,
): Promise<void> {
  const record = await impacts.get(id);
  const posted = await impacts.candidateOf(id);
  if (record?.state !== 'running') return;
  const { composition } = record;
  const waiting = impacts.waiting(id);
  const ended = new AbortController();
  const signal = AbortSignal.any([stopped, ended.signal]);
  let shared = { since: Date.now(), lookups: renderers.lookupsOf(cluster) };

  function preview(subject: ImpactSubject) {
    const revision = subject.to ?? posted;
    if (!revision || signal.aborted) return undefined;
    if (Date.now() - shared.since > LOOKUPS_MS)
      shared = { since: Date.now(), lookups: renderers.lookupsOf(cluster) };
    return previewMove(
      { renderers, logger, cluster, signal, lookups: shared.lookups },
      subject,
      { composition, revision },
    );
  }

  async function work() {
    for await (const { position, subject } of waiting) {
      const move = await places(() => preview(subject));
      signal.throwIfAborted();
      const resource = {
        ...subject,
        revision:
          cluster.definitions.revisionInfoOf(move?.from) ?? subject.revision,
        movesAtOnce: !!move && (move.movesAtOnce ?? subject.movesAtOnce),
      };
      const result = resultOf(subject, move);
      if (!(await impacts.record(id, position, resource, result)))
        ended.abort();
      signal.throwIfAborted();
    }
  }

  // One more than there are places, so that none is idle while a result is stored.
  const workers = Array.from({ length: renderers.placesPerCaller + 1 }, work);
  try {
    await Promise.all(workers);
    await impacts.end(id, 'done');
  } catch (error) {
    if (!signal.aborted) throw error;
  } finally {
    ended.abort();
    await Promise.allSettled(workers);
  }
}
