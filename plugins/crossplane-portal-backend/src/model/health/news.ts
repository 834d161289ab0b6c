/*
 * Decides which change of health is worth a notification, from the judgement
 * and from what was last announced. It has no clock of its own.
 */
import type { Health } from '@crossplane-portal/plugin-crossplane-portal-common';
import type { Trouble } from './memory';

/** What a resource's owners last heard, or are taken to know. `failing` stands for any trouble. */
export type Announced = 'nothing' | 'ready' | 'failing' | 'recovered';
export type News = Exclude<Announced, 'nothing'>;

/** Times are in milliseconds since the epoch. */
export interface HealthRecord {
  health: Health;
  since: number;
  announced: Announced;
  announcedAt: number;
  /** The `causeIdOf` of the trouble. Absent for one that is only taken to be known. */
  announcedCause?: string;
}

export interface NotificationTiming {
  /** How long a failure or a recovery must hold to be news. */
  settleSeconds: number;
  /** How long after a recovery a new failure must wait, and after one cause the next. */
  quietSeconds: number;
}

export interface DueNews {
  news: News;
  at: number;
  /** Whether the owners and the platform team are to hear it. */
  owners: boolean;
  platform: boolean;
}

export function causeIdOf({ actor, key }: Trouble): string {
  return `${actor} ${key}`;
}

/** What is taken as known about a resource that was there before the portal looked. */
export function assumedAnnounced(health: Health, troubled: boolean): Announced {
  if (troubled) return 'failing';
  return health === 'provisioning' ? 'nothing' : 'ready';
}

function newsOfTrouble(
  { health, announced, announcedAt, announcedCause }: HealthRecord,
  trouble: Trouble,
  { settleSeconds, quietSeconds }: NotificationTiming,
): DueNews | undefined {
  const settleMs = settleSeconds * 1000;
  const platform = trouble.actor === 'platform';
  // A deletion is a new matter, whatever went before.
  const newlyHeld =
    health === 'deleting' && !announcedCause?.includes(` ${trouble.code}:`);
  const quietUntil = newlyHeld ? 0 : announcedAt + quietSeconds * 1000;
  if (announced !== 'failing') {
    const at = Math.max(
      trouble.since + settleMs,
      announced === 'recovered' ? quietUntil : 0,
    );
    return { news: 'failing', at, owners: true, platform };
  }

  if (announcedCause === causeIdOf(trouble)) return undefined;
  const settled = trouble.causeSince + settleMs;
  // It is put on record in silence, so that the next cause is news.
  if (!announcedCause)
    return { news: 'failing', at: settled, owners: false, platform: false };
  const sameActor = announcedCause.startsWith(`${trouble.actor} `);
  return {
    news: 'failing',
    at: Math.max(settled, sameActor ? quietUntil : 0),
    owners: !platform || newlyHeld,
    platform,
  };
}

/** Who should hear what, and from when, if the judgement stays as it is. */
export function newsOf(
  record: HealthRecord,
  trouble: Trouble | undefined,
  timing: NotificationTiming,
): DueNews | undefined {
  if (trouble) return newsOfTrouble(record, trouble, timing);
  const { health, since, announced } = record;
  const audience = { owners: true, platform: false };
  if (health !== 'ready') return undefined;
  if (announced === 'nothing') return { news: 'ready', at: since, ...audience };
  return announced === 'failing'
    ? {
        news: 'recovered',
        at: since + timing.settleSeconds * 1000,
        ...audience,
      }
    : undefined;
}
