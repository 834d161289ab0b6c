import type {
  Health,
  ResourceDetail,
} from '@crossplane-portal/plugin-crossplane-portal-common';

export interface HealthSpan {
  health: Health;
  from: number;
  to: number;
}

interface Move {
  createdAt: string;
  before: Health;
  after: Health;
}

/**
 * A resource's health from `earliest` until `now`, oldest first. `moves` are newest first. It starts
 * only where the record does: what came before the oldest move is known only for a new resource.
 */
export function healthSpans(
  resource: Pick<ResourceDetail, 'health' | 'createdAt' | 'progress'>,
  moves: Move[],
  time: { earliest: number; now: number; isWhole: boolean },
): HealthSpan[] {
  const oldest = moves.at(-1);
  const starts = [
    ...(time.isWhole && oldest?.before === 'provisioning'
      ? [{ createdAt: resource.createdAt, after: oldest.before }]
      : []),
    ...[...moves].reverse(),
    // The record is up to a second behind.
    ...(moves[0]?.after === resource.health
      ? []
      : [{ createdAt: resource.progress.since, after: resource.health }]),
  ];
  let latest = time.earliest;
  return starts
    .map(({ createdAt, after }) => {
      latest = Math.min(Math.max(latest, Date.parse(createdAt)), time.now);
      return { health: after, from: latest };
    })
    .map((span, index, all) => ({
      ...span,
      to: all[index + 1]?.from ?? time.now,
    }))
    .filter(
      ({ from, to }, index, all) => to > from || index === all.length - 1,
    );
}
