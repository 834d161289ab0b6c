import type {
  Cause,
  CauseCode,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import type { nextStepMessages } from './causes';

type NextStep = keyof typeof nextStepMessages;

interface Advice {
  /** Whether the object's own words add something. Crossplane's often repeat the cause in its jargon. */
  quoted?: true;
  requester?: NextStep;
  platform?: NextStep;
}

const advice: Record<CauseCode, Advice> = {
  'child-error': { quoted: true },
  'invalid-child': {
    quoted: true,
    requester: 'changeValue',
    platform: 'askToFixBuild',
  },
  'refused-child': { quoted: true, platform: 'askToAllow' },
  'no-composition': { platform: 'askToPublish' },
  'missing-function': { platform: 'askToInstall' },
  'failing-function': { quoted: true, platform: 'askToFixBuild' },
  'missing-provider-config': { platform: 'askToCreate' },
  'inactive-definition': { platform: 'askToInstall' },
  'refused-replacement': { quoted: true, requester: 'undoChange' },
  'crossplane-error': { quoted: true },
  'function-condition': { quoted: true },
  'no-longer-ready': { quoted: true },
  overdue: { quoted: true },
  'keeps-failing': { requester: 'checkEvents' },
  'hidden-error': { requester: 'askOwner' },
  'no-controller': {},
  'open-circuit': {},
  paused: { requester: 'resume', platform: 'askToResume' },
  'change-held': {},
  'deletion-held': { quoted: true },
  'deletion-unconfirmed': { platform: 'askToConfirm' },
  deleting: {},
  waiting: { quoted: true },
  'not-applied': { quoted: true },
};

export function isKnownCause(code: string | undefined): code is CauseCode {
  return code !== undefined && Object.hasOwn(advice, code);
}

export const isQuoted = (code: CauseCode) => !!advice[code].quoted;

/** What holds something up says more about the next step than the code does. */
function adviceOn(code: CauseCode, params: Cause['params'] = {}): Advice {
  if (params.case === 'pause') return advice.paused;
  if (params.case !== 'usage') return advice[code];
  return {
    requester: params.user ? 'removeUser' : 'removeUsage',
    platform: 'askToRelease',
  };
}

/** Nothing where waiting is all. */
export function nextStepFor(
  code: CauseCode,
  { actor, params }: Pick<Cause, 'actor' | 'params'>,
): NextStep | undefined {
  if (actor === 'nobody') return undefined;
  return (
    adviceOn(code, params)[actor] ??
    (actor === 'requester' ? 'checkSettings' : 'askPlatform')
  );
}
