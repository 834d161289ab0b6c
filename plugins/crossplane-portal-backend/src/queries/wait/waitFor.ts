/*
 * Holds a call until a resource has a health. The index's watches say when to look, and each look
 * reads afresh, so that it cannot answer from before a change that the caller has just made.
 */
import { ConflictError } from '@backstage/errors';
import {
  DEFAULT_WAIT_SECONDS,
  refusal,
  type EndpointPart,
  type ResourceAddress,
  type WaitGoal,
  type WaitQuery,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import type { Access } from '../../access/Access';
import type { Callers } from '../../access/Callers';
import { targetIn } from '../../access/targets';
import { publicError } from '../../kube/publicError';
import { coded, WaitTimeoutError } from '../../model/errors';
import type { HealthHistory } from '../../store/HealthHistory';
import type { HistorySources } from '../history/shown';
import type { Listing } from '../listing/Listing';
import { findResource } from '../readResource';
import { AwaitedChanges } from './AwaitedChanges';
import { standingOfAbsence, standingOfResource } from './resourceStanding';
import type { Standing } from './standing';
import { Wakeups } from './Wakeups';

export interface WaitSources extends HistorySources {
  listing: Pick<Listing, 'withPullRequest'>;
  history: Pick<HealthHistory, 'sinceOf'>;
  callers: Pick<Callers, 'accessOf'>;
}

/** No watch tells of a change's record, which any replica may write, nor that a failed read would now succeed. */
const UNWATCHED_MS = 1000;
/** A caller's groups and permissions can change while they wait. */
const ACCESS_HOLDS_MS = 60_000;
const PASSING_ERRORS = ['ServiceUnavailableError', 'TooManyRequestsError'];

/** Gives the function that takes one look. */
function looker(
  sources: WaitSources,
  address: ResourceAddress,
  { until, change }: { until: WaitGoal; change?: string },
): (access: Access) => Promise<Standing> {
  const { index, history } = sources;
  const changes = new AwaitedChanges(sources, address, change);
  const find = (access: Access) => findResource(index, access, 'read', address);
  let isConfirmed = false;
  let firstUid: string | undefined;

  return async access => {
    // Where the cluster has a say in who may read, it has that before any change is spoken of.
    if (!isConfirmed) await find(access);
    isConfirmed = true;
    const { offering, namespace } = address;
    const target = targetIn(
      index.cluster(address.cluster),
      offering,
      namespace,
    );
    access.require('read', target);

    // The changes come first, so that the resource is no older than one that has been applied.
    const outstanding = await changes.standing(access);
    if (outstanding) return outstanding;
    const found = await find(access);
    const { cluster, resource } = found;
    if (!resource) {
      if (until !== 'deleted') throw found.notFound;
      return standingOfAbsence(cluster, address);
    }
    firstUid ??= resource.summary.uid;
    if (until === 'deleted' && resource.summary.uid !== firstUid)
      return { type: 'reached' };
    return standingOfResource(cluster, history, resource, until);
  };
}

/** A cluster that is out of reach may be back in time. */
function unlessPassing(thrown: unknown): Standing {
  const { name, message: problem } = publicError(thrown);
  if (!PASSING_ERRORS.includes(name)) throw thrown;
  const why = () => refusal('wait-unreadable', { problem });
  return { type: 'pending', why, unwatched: true };
}

export async function waitFor(
  sources: WaitSources,
  given: Access,
  address: ResourceAddress,
  query: WaitQuery,
  signal: AbortSignal,
): Promise<EndpointPart<'waitForResource', 'response'>> {
  const { until = 'ready', timeoutSeconds: seconds = DEFAULT_WAIT_SECONDS } =
    query;
  const { name } = address;
  const deadline = Date.now() + seconds * 1000;
  const look = looker(sources, address, { ...query, until });
  let access = given;
  let checkedAt = Date.now();

  const wakeups = new Wakeups(sources.index, address);
  try {
    for (;;) {
      signal.throwIfAborted();
      if (Date.now() - checkedAt > ACCESS_HOLDS_MS) {
        access = await sources.callers.accessOf(access.caller.credentials);
        checkedAt = Date.now();
      }
      const standing = await look(access).catch(unlessPassing);
      if (standing.type === 'reached') {
        const { resource } = standing;
        return {
          reached: until,
          resource: resource && sources.listing.withPullRequest(resource),
        };
      }
      if (standing.type === 'hopeless')
        throw coded(
          ConflictError,
          refusal('wait-hopeless', { name, until, standing: standing.why }),
        );
      const left = deadline - Date.now();
      if (left <= 0)
        throw coded(
          WaitTimeoutError,
          refusal('wait-timed-out', {
            name,
            until,
            seconds,
            standing: await standing.why(),
          }),
        );
      const most = standing.unwatched ? Math.min(left, UNWATCHED_MS) : left;
      await wakeups.next(most, signal);
    }
  } finally {
    wakeups.stop();
  }
}
