import { resourceKey } from '@crossplane-portal/plugin-crossplane-portal-common';
import type { Access } from '../../access/Access';
import type { Mover } from '../../changes/fleet/Mover';
import type { Cluster } from '../../index/Cluster';
import { GONE } from '../../model/fleet/eligibility';
import { objectedTo, passed, underWay } from '../../model/fleet/progress';
import {
  targetOf,
  waitsForPeople,
  type Move,
  type RolloutRecord,
} from '../../model/fleet/rolloutRecord';
import {
  sightingOf,
  WaveWatch,
  type Sighting,
  type Standing,
} from '../../model/fleet/WaveWatch';
import type { Ledger } from './Ledger';

type Step = NonNullable<RolloutRecord['step']>;

const LATE = {
  unseen: 'The portal could not see it',
  behind: 'Crossplane had not finished composing it with its new revision',
  unready: 'It was not ready on its new revision',
};

/** Follows the moves of a wave that have been sent, and fails those that do not turn ready or stay so. */
export class WaveJudge {
  readonly #watch: WaveWatch;

  constructor(
    private readonly mover: Mover,
    private readonly cluster: Cluster,
    private readonly ledger: Ledger,
    { timeoutSeconds, soakSeconds, rollingBack }: RolloutRecord,
  ) {
    this.#watch = new WaveWatch({
      timeoutMs: timeoutSeconds * 1000,
      soakMs: rollingBack ? 0 : soakSeconds * 1000,
    });
  }

  /** What the sent moves are waiting for, or undefined if each has passed or failed. */
  async review(
    record: RolloutRecord,
    accessOf: () => Promise<Access>,
  ): Promise<Step | undefined> {
    const { ledger } = this;
    const deadlines = { waiting: [] as number[], soaking: [] as number[] };
    let forPeople = false;
    for (const sent of underWay(ledger.moves, record)) {
      if (sent.due || sent.state === 'failed') continue;
      const { move, merged } = waitsForPeople(sent)
        ? await this.mover.follow(sent)
        : { move: sent, merged: false };
      const sighting = this.#sight(record, move);
      if (sighting.type === 'gone') {
        await ledger.put(objectedTo(move, GONE));
      } else if (move.state !== 'moving' && !merged) {
        forPeople ||= waitsForPeople(move);
        await ledger.put(move);
      } else {
        const standing = this.#watch.observe(
          move.position,
          sighting,
          Date.now(),
        );
        if ('until' in standing) deadlines[standing.type].push(standing.until);
        await ledger.put(await this.#judged(record, move, standing, accessOf));
      }
    }
    const at = (time: number) => new Date(time).toISOString();
    const { waiting, soaking } = deadlines;
    if (forPeople) return { type: 'awaiting-people' };
    if (waiting.length)
      return { type: 'awaiting-ready', until: at(Math.min(...waiting)) };
    return soaking.length
      ? { type: 'soaking', until: at(Math.max(...soaking)) }
      : undefined;
  }

  #sight(record: RolloutRecord, move: Move): Sighting {
    const { resources, trees, offerings, reachability } = this.cluster;
    if (reachability.status.state !== 'connected') return { type: 'unseen' };
    const resource = resources.get(resourceKey(move.resource));
    const tree = trees.at(move.resource);
    if (resource?.summary.uid === move.resource.uid && tree)
      return sightingOf(resource, tree, targetOf(record, move));
    const isKnown =
      offerings.synced.has(record.offering) || !offerings.get(record.offering);
    return { type: isKnown ? 'gone' : 'unseen' };
  }

  async #judged(
    { plan, rollingBack, timeoutSeconds }: RolloutRecord,
    move: Move,
    standing: Standing,
    accessOf: () => Promise<Access>,
  ): Promise<Move> {
    // Only a wave passes as a whole.
    if (standing.type === 'passed' && (rollingBack || plan.kind === 'hold'))
      return passed(move);
    if (standing.type !== 'overdue' && standing.type !== 'relapsed')
      return move;
    const within = `within ${timeoutSeconds} s`;
    if (standing.type === 'overdue' && move.state === 'proposed')
      return objectedTo(move, {
        type: 'fail',
        note: `Its pull request is merged, and the cluster did not get it ${within}. ${move.note ?? ''}`.trim(),
      });
    const what =
      standing.type === 'relapsed'
        ? 'It did not stay ready on its new revision.'
        : `${plan.kind === 'hold' ? 'It was not seen to be pinned' : LATE[standing.was]} ${within}.`;
    const cause = await accessOf()
      .then(access => this.mover.causeOf(access, move))
      .catch(() => undefined);
    return objectedTo(move, {
      type: 'fail',
      note: [what, cause].join(' ').trim(),
    });
  }
}
