/*
 * One turn of following the pull requests into one branch of one repository.
 */
import { Checkout } from '../../git/files/Checkout';
import type { HostedPullRequest } from '../../git/hosts/GitHost';
import { unlessMissing } from '../../git/hosts/Transport';
import type { PullRequestRecord } from '../../store/pullRequestRecord';
import {
  isInCluster,
  noteRevert,
  noteStanding,
  warnReviewers,
} from './findings';
import { keepCurrent, type Upkeep } from './keepCurrent';
import { runEach } from './runEach';

/** Up to this many are cheaper to ask for one by one than to find among a busy repository's. */
const ASKED_SINGLY = 5;
/** Each takes four writes on GitHub, which allows 80 a minute. */
const PUSHES_PER_TURN = 8;
/** Each takes up to four reads. */
const STANDINGS_PER_TURN = 10;

type Services = Omit<Upkeep, 'base'>;
type Open = { request: PullRequestRecord; hosted: HostedPullRequest };

/** Returns those that are open. */
async function followStates(
  services: Services,
  requests: PullRequestRecord[],
  hasBase: boolean,
): Promise<Open[]> {
  const { host, store } = services;
  const inCluster = new Set(
    requests.filter(request => isInCluster(services, request)),
  );
  const listed =
    requests.length > ASKED_SINGLY
      ? await host.listOpen(requests[0].base)
      : undefined;
  const open: Open[] = [];
  // The requests of a wave have one number.
  const answers = new Map<number, Promise<HostedPullRequest>>();
  for (const request of requests) {
    const inList = listed?.find(({ number }) => number === request.number);
    if (listed && !inList && request.state === 'closed') continue;
    const asked = inList
      ? Promise.resolve(inList)
      : (answers.get(request.number) ?? host.get(request.number));
    answers.set(request.number, asked);
    // A host also answers 404 when the portal has lost access, and then it shows no branch either.
    const hosted = await (hasBase ? unlessMissing(asked) : asked);
    await store.advance(request, hosted?.state ?? 'closed');
    if (hosted?.state !== 'open') continue;
    const nameTaken = inCluster.has(request) || undefined;
    if (nameTaken !== request.nameTaken)
      await store.amend(request, { nameTaken });
    open.push({ request, hosted });
  }
  return open;
}

/** `turn` counts up, so that every request gets its share of what is limited in one turn. */
export async function followHost(
  services: Services,
  requests: PullRequestRecord[],
  turn: number,
): Promise<void> {
  const { host } = services;
  // Read before the states, so that a request which is then still open is not in this commit.
  const commit = await unlessMissing(host.head(requests[0].base));
  // A closed one can be reopened.
  const unmerged = requests.filter(({ state }) => state !== 'merged');
  const open = await followStates(services, unmerged, commit !== undefined);
  if (!commit) return;

  const upkeep = { ...services, base: new Checkout(host, commit) };
  const firstAsked = (turn * STANDINGS_PER_TURN) % open.length;
  const asked = [...open.slice(firstAsked), ...open.slice(0, firstAsked)].slice(
    0,
    STANDINGS_PER_TURN,
  );
  const pushed = new Set<PullRequestRecord>();
  let isOutrun = false;

  async function update({ request, hosted }: Open) {
    if (isOutrun || pushed.size === PUSHES_PER_TURN) return;
    const result = await keepCurrent(upkeep, request, hosted);
    if (result === 'pushed') pushed.add(request);
    isOutrun = result === 'outrun';
  }

  await runEach([
    ...open.map(one => () => update(one)),
    ...requests
      .filter(({ state }) => state === 'merged')
      .map(request => () => noteRevert(upkeep, request)),
    ...open.map(
      ({ request }) =>
        () =>
          warnReviewers(upkeep, request),
    ),
    ...asked.map(({ request }) => async () => {
      // The host takes a moment to judge a new commit.
      if (!pushed.has(request)) await noteStanding(upkeep, request);
    }),
  ]);
}
