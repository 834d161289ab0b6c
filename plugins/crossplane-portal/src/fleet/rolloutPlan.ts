import {
  rolloutRequest,
  type RolloutRequest,
} from '@crossplane-portal/plugin-crossplane-portal-common';

/** Waves as typed, such as `1, 25%, 100%`. Undefined if they are none. */
export function wavesIn(text: string): RolloutRequest['waves'] | undefined {
  const waves = text
    .replace(/\s+%/g, '%')
    .split(/[\s,;]+/)
    .filter(Boolean)
    .map(wave => (/^\d+$/.test(wave) ? Number(wave) : wave));
  return rolloutRequest.shape.waves.safeParse(waves).data;
}

/** Undefined unless the text is a number of minutes. */
export function secondsIn(minutes: string): number | undefined {
  return /^\d+(\.\d+)?$/.test(minutes.trim())
    ? Math.round(Number(minutes) * 60)
    : undefined;
}
