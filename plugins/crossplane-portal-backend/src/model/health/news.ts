/*
 * Decides which change of health is worth a notification, from the health's age
 * and from what was last announced. It has no clock of its own.
 */
import type { Health } from '@crossplane-portal/plugin-crossplane-portal-common';

/** What a resource's owners last heard, or are taken to know. */
export type Announced = 'nothing' | 'ready' | 'failing' | 'recovered';
export type News = Exclude<Announced, 'nothing'>;

/** Times are in milliseconds since the epoch. */
export interface HealthRecord {
  health: Health;
  since: number;
  announced: Announced;
  announcedAt: number;
}

export interface NotificationTiming {
  /** How long a failure or a recovery must hold to be news. */
  settleSeconds: number;
  /** How long after a recovery a new failure must wait. */
  quietSeconds: number;
}

function isFailure(health: Health): boolean {
  return health === 'failing' || health === 'degraded';
}

/** What is taken as known about a resource that was there before the portal looked. */
export function assumedAnnounced(health: Health): Announced {
  if (isFailure(health)) return 'failing';
  return health === 'provisioning' ? 'nothing' : 'ready';
}

/** What the owners should hear, and from when, if the health stays as it is. */
export function newsOf(
  { health, since, announced, announcedAt }: HealthRecord,
  { settleSeconds, quietSeconds }: NotificationTiming,
): { news: News; at: number } | undefined {
  const settled = since + settleSeconds * 1000;
  if (isFailure(health) && announced !== 'failing') {
    const quietUntil =
      announced === 'recovered' ? announcedAt + quietSeconds * 1000 : 0;
    return { news: 'failing', at: Math.max(settled, quietUntil) };
  }
  if (health !== 'ready') return undefined;
  if (announced === 'nothing') return { news: 'ready', at: since };
  return announced === 'failing'
    ? { news: 'recovered', at: settled }
    : undefined;
}
