/* What the writes of one resource do when they come one after the other. */

export const START = {
  size: 1,
  note: 'first',
  password: 'the-first-password',
  system: 'system:default/first',
  expiresAt: '2090-01-01',
  components: 'component:default/first',
  paused: false,
  protected: false,
  deleting: false,
};
export type State = typeof START;

/** Two other values for each field that an edit can change. */
export const EDITS = {
  size: [2, 3],
  note: ['second', 'third'],
  password: ['the-second-password', 'the-third-password'],
  system: ['system:default/second', 'system:default/third'],
  expiresAt: ['2091-01-01', '2092-01-01'],
  components: ['component:default/second', 'component:default/third'],
};

/** Every edit is made to the resource as it was at the start. */
export type Write =
  | { type: 'edit'; field: keyof typeof EDITS; value: string | number }
  | { type: 'pause' | 'protect'; on: boolean }
  | { type: 'delete' };

/** The next state, or undefined if the write is refused. */
function after(state: State, write: Write): State | undefined {
  if (write.type === 'delete')
    return state.protected
      ? undefined
      : { ...state, deleting: true, paused: false };
  if (write.type !== 'edit') {
    const key = write.type === 'pause' ? 'paused' : 'protected';
    return write.on && state.deleting
      ? undefined
      : { ...state, [key]: write.on };
  }
  const { field, value } = write;
  // To agree that a password is as wanted already would confirm a guess.
  const agrees = state[field] === value && field !== 'password';
  return !state.deleting && (state[field] === START[field] || agrees)
    ? { ...state, [field]: value }
    : undefined;
}

/** The end of each order in which just those writes are accepted that were. */
export function serialEnds(
  writes: { write: Write; accepted: boolean }[],
  state = START,
): State[] {
  if (!writes.length) return [state];
  return writes.flatMap(({ write, accepted }, first) => {
    const next = after(state, write);
    const rest = writes.filter((_, i) => i !== first);
    return !!next === accepted ? serialEnds(rest, next ?? state) : [];
  });
}
