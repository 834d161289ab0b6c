import { annotations } from '@crossplane-portal/plugin-crossplane-portal-common';

/** How patient the portal is with an offering's resources, in milliseconds. */
export interface Limits {
  /** How long creating, changing or deleting one may take. */
  wait: number;
  /** How long one that was ready may be unready. */
  grace: number;
}

const UNITS = [
  { letter: 'd', word: 'day', ms: 86_400_000 },
  { letter: 'h', word: 'hour', ms: 3_600_000 },
  { letter: 'm', word: 'minute', ms: 60_000 },
  { letter: 's', word: 'second', ms: 1000 },
];
const DURATION = new RegExp(
  `^${UNITS.map(({ letter }) => `(?:(\\d{1,6})${letter})?`).join('')}$`,
);

export const DEFAULT_LIMITS: Limits = { wait: 3_600_000, grace: 60_000 };

export const LIMIT_ANNOTATIONS: Record<keyof Limits, string> = {
  wait: annotations.waitLimit,
  grace: annotations.gracePeriod,
};

/** Reads text such as `90s` or `1h30m`. Anything else, and zero, gives nothing. */
export function parseDuration(text = ''): number | undefined {
  const counts = DURATION.exec(text.trim())?.slice(1) ?? [];
  return (
    UNITS.reduce((sum, { ms }, i) => sum + ms * Number(counts[i] ?? 0), 0) ||
    undefined
  );
}

/** In the largest unit that divides it, such as `90 minutes`. */
export function describeDuration(duration: number): string {
  const { word, ms } = UNITS.find(unit => duration % unit.ms === 0) ?? UNITS[3];
  return `${duration / ms} ${word}${duration === ms ? '' : 's'}`;
}

/** Those that an XRD's annotations set. */
export function limitsIn(notes: Record<string, string>): Partial<Limits> {
  return {
    wait: parseDuration(notes[LIMIT_ANNOTATIONS.wait]),
    grace: parseDuration(notes[LIMIT_ANNOTATIONS.grace]),
  };
}

/** A resource's own XRD decides. Where that is silent, it is as patient as the slowest XR in it needs. */
export function limitsOf(
  own: Partial<Limits> = {},
  nested: Partial<Limits>[] = [],
): Limits {
  const choose = (name: keyof Limits) =>
    own[name] ??
    nested.reduce(
      (longest, limits) => Math.max(longest, limits[name] ?? 0),
      DEFAULT_LIMITS[name],
    );
  return { wait: choose('wait'), grace: choose('grace') };
}
