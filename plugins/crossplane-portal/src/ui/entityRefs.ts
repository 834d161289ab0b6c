export { shortRef } from '@crossplane-portal/plugin-crossplane-portal-common';

/** `team-a` as `group:default/team-a`. */
export function groupRef(name: string): string {
  if (name.includes(':')) return name;
  return name.includes('/') ? `group:${name}` : `group:default/${name}`;
}
