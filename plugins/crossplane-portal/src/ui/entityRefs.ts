/** `group:default/team-a` as `team-a`. */
export function shortRef(ref: string): string {
  return ref.replace(/^\w+:(default\/)?/, '');
}

/** `team-a` as `group:default/team-a`. */
export function groupRef(name: string): string {
  if (name.includes(':')) return name;
  return name.includes('/') ? `group:${name}` : `group:default/${name}`;
}
