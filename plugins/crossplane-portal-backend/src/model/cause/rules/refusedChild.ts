import { named, type CauseRule } from '../Finding';

const NOT_APPLIED =
  /cannot apply (?:cluster scoped )?composed resource "([^"]+)":? (.*)/s;

/** Crossplane lacks a permission, or a quota or an admission policy objects. */
export const refusedChild: CauseRule = ({ ref, message }) => {
  const [, child, quote] = NOT_APPLIED.exec(message) ?? [];
  if (!child) return undefined;
  return {
    code: 'refused-child',
    title: 'A composed object is refused',
    actor: 'platform',
    object: ref,
    claim: `Crossplane may not apply the part ${child} of ${named(ref)}`,
    quote,
    detail: message,
    params: { part: child },
    remedy: 'the platform team must allow it or change the Composition',
  };
};
