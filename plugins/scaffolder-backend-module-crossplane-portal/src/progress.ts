import { EventEmitter, once } from 'node:events';
import { stringifyError } from '@backstage/errors';
import {
  OPEN_STATES,
  PortalError,
  WAITING_STATES,
  type PortalClient,
  type ResourceAddress,
  type TaskProgress,
} from '@crossplane-portal/plugin-crossplane-portal-common';

/** A cause can change while the summary, which is all that the stream carries, does not. */
const RECHECK_MS = 10_000;

export type ProgressReport = TaskProgress | { outage: string };

export const isUndelivered = ({ change }: TaskProgress) =>
  !!change &&
  (change.state === 'applying' || WAITING_STATES.includes(change.state));

export const hasEndedUnmade = ({ change }: TaskProgress) =>
  !!change && change.state !== 'applied' && !OPEN_STATES.includes(change.state);

/**
 * Yields a resource's progress now and after each change, until `signal` aborts. An outage does not
 * end it. Without the id of a `change`, it follows the user's latest, if that has yet to be delivered.
 */
export async function* followProgress(
  service: PortalClient,
  task: string,
  { address, change }: { address: ResourceAddress; change?: string },
  signal: AbortSignal,
): AsyncGenerator<ProgressReport> {
  const finished = new AbortController();
  const changes = new EventEmitter();
  let changed = false;
  let followed = change;
  const wake = () => {
    changed = true;
    changes.emit('change');
  };
  const timer = setInterval(wake, RECHECK_MS);
  const following = service.follow({
    query: { ...address, snapshot: false },
    signal: finished.signal,
    onOpen: wake,
    onEvent: ({ event }) =>
      event === 'upsert' || event === 'remove' ? wake() : undefined,
  });

  try {
    while (!signal.aborted) {
      changed = false;
      try {
        const report = await service.getTaskProgress({
          params: { ...address, task },
          query: { change: followed },
          signal,
        });
        if (isUndelivered(report)) followed ??= report.change?.id;
        yield followed ? report : { ...report, change: undefined };
      } catch (error) {
        if (signal.aborted) return;
        if (
          error instanceof PortalError &&
          [400, 403, 404].includes(error.status)
        )
          throw error;
        yield { outage: stringifyError(error) };
      }
      if (!changed)
        await once(changes, 'change', { signal }).catch(() => undefined);
    }
  } finally {
    clearInterval(timer);
    finished.abort();
    await following;
  }
}

export function describeProgress(report: ProgressReport): string {
  if ('outage' in report) return `cannot be read just now: ${report.outage}`;
  const { summary, progress, cause, change } = report;
  if (change && (isUndelivered(report) || hasEndedUnmade(report)))
    return [
      `has a change that is ${change.state.replace('-', ' ')}`,
      change.note,
    ]
      .filter(Boolean)
      .join('. ');
  if (!summary) return 'does not exist';
  const reason = summary.pullRequest?.syncError ?? cause?.message;
  const why = reason ? `. ${reason}` : '';
  if (!summary.uid)
    return `is only a pull request, which is ${summary.pullRequest?.state}${why}`;
  const count = progress?.total
    ? ` (${progress.ready} of ${progress.total} objects ready)`
    : '';
  const stale = summary.stale
    ? ', as last seen before its cluster went out of reach'
    : '';
  return `is ${summary.health}${count}${stale}${why}`;
}
