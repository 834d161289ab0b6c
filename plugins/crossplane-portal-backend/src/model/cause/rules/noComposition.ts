import { named, type CauseRule } from '../Finding';

export const noComposition: CauseRule = ({ ref, message }, { spec }) => {
  if (
    !/^cannot (select|fetch) Composition|referenced composition is not compatible/.test(
      message,
    )
  )
    return undefined;
  // Crossplane writes `compositionRef` itself, but a selector is always somebody's choice.
  const selected = /"composition(Revision)?Selector"/.test(
    JSON.stringify(spec ?? {}),
  );
  return {
    code: 'no-composition',
    title: 'No Composition fits',
    actor: 'platform',
    object: ref,
    claim: `${named(ref)} has no Composition to be built from`,
    detail: message,
    remedy: selected
      ? 'the platform team must publish one that matches its selector, unless that is mistaken'
      : 'the platform team must publish one',
  };
};
