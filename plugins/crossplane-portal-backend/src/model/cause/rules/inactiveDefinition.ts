import { groupOf, kindKey } from '../../kinds';
import { named, type CauseRule } from '../Finding';

const NO_MATCH = /no matches for kind "([^"]+)" in (version|group) "([^"]*)"/;
const NO_GROUP =
  /unable to retrieve the complete list of server APIs|could not find the requested resource/;

export const inactiveDefinition: CauseRule = ({
  ref,
  object,
  children,
  message,
}) => {
  if (object.role !== 'composite') return undefined;
  const [quote, kind, form, api] =
    NO_MATCH.exec(message) ?? NO_GROUP.exec(message) ?? [];
  if (!quote) return undefined;

  const unserved = children.find(({ gap }) => gap?.reason === 'unserved')?.ref;
  const group = form === 'version' ? groupOf(api) : api;
  const wanted = kind
    ? [kind, group].filter(Boolean).join('.')
    : unserved && kindKey(unserved);
  return {
    code: 'inactive-definition',
    title: 'A kind is inactive or not installed',
    actor: 'platform',
    object: ref,
    claim: `${named(ref)} needs ${wanted ? `the kind ${wanted}, which` : 'a kind that'} is inactive or not installed`,
    quote: kind ? quote : undefined,
    detail: message,
    params: { missingKind: wanted },
    remedy:
      'the platform team must activate its managed resource definition, or install its provider',
    shared: wanted,
  };
};
