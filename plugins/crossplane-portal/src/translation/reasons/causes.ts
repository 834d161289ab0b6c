/*
 * Causes, for a developer who has never heard of Crossplane. A text must hold in every case in which
 * its rule gives that code. `{{kind}} {{name}}` may be the resource itself, unless the rule finds
 * only parts.
 */

/** `title` is for a list's row. Beside `sentence` are those for the cases that the params tell apart. */
export const causeMessages = {
  'child-error': {
    title: 'A part reports an error',
    sentence: 'Its part {{kind}} {{name}} reports an error.',
  },
  'invalid-child': {
    title: 'A part is invalid',
    sentence: 'The cluster rejects one of its parts as invalid.',
  },
  'refused-child': {
    title: 'A part was refused',
    sentence: 'Its part {{part}} could not be created or changed.',
  },
  'no-composition': {
    title: 'No way to build it',
    sentence: 'The platform cannot find out how {{kind}} {{name}} is built.',
  },
  'missing-function': {
    title: 'A build tool is unavailable',
    sentence: 'A tool that is needed to build it is missing or unusable.',
  },
  'failing-function': {
    title: 'A build step fails',
    sentence: 'The step {{step}} in how it is built fails.',
  },
  'missing-provider-config': {
    title: 'Provider access is missing',
    sentence: 'It needs the provider settings {{config}}, which do not exist.',
  },
  'inactive-definition': {
    title: 'A part is unavailable',
    sentence: 'It needs a kind of part that this cluster does not offer.',
  },
  'refused-replacement': {
    title: 'A change was refused',
    sentence:
      'The last change was refused, since it would destroy and recreate {{kind}} {{name}}.',
  },
  'crossplane-error': {
    title: 'The platform reports an error',
    sentence: 'The platform ran into an error with {{kind}} {{name}}.',
  },
  'function-condition': {
    title: 'A build step objects',
    sentence: 'A step in how it is built reports a problem.',
  },
  'no-longer-ready': {
    title: 'Something stopped being ready',
    sentence: '{{kind}} {{name}} is no longer ready.',
  },
  overdue: {
    title: 'Taking too long',
    sentence: '{{kind}} {{name}} is taking longer than it should.',
  },
  'keeps-failing': {
    title: 'It keeps failing',
    sentence: 'It keeps failing, though nothing reports an error right now.',
  },
  'hidden-error': {
    title: 'Trouble out of sight',
    sentence: 'The trouble lies in something that you may not see.',
  },
  'no-controller': {
    title: 'No sign of progress',
    sentence:
      'There has been no news of {{kind}} {{name}} since it was created.',
  },
  'open-circuit': {
    title: 'Changes are slowed down',
    sentence: 'Something in it keeps changing, so changes are slow to apply.',
  },
  paused: {
    title: 'Something is paused',
    sentence: '{{kind}} {{name}} is paused, so changes to it are not applied.',
  },
  'change-held': {
    title: 'A change is held up',
    sentence:
      'The last change would delete {{kind}} {{name}}, which is protected or still in use.',
  },
  'deletion-held': {
    title: 'Deletion is held up',
    sentence: 'The deletion is held up at {{kind}} {{name}}.',
    usage:
      'The deletion is held up, since {{kind}} {{name}} is protected or still in use.',
    pause: 'The deletion is held up, since {{kind}} {{name}} is paused.',
    error: 'The deletion is held up, since {{kind}} {{name}} reports an error.',
  },
  'deletion-unconfirmed': {
    title: 'Deletion is not confirmed',
    sentence: 'The portal cannot check whether {{kind}} {{name}} has gone.',
  },
  deleting: {
    title: 'Being deleted',
    sentence: 'It is being deleted.',
  },
  waiting: {
    title: 'Under way',
    sentence: '{{kind}} {{name}} is not ready yet.',
    applying: 'The last change is being applied.',
    lapsed: '{{kind}} {{name}} is not ready right now, which may pass.',
    unconfirmed: 'It is too early to tell whether the last change has worked.',
  },
  'not-applied': {
    title: 'Merged but not applied',
    sentence: 'The request was merged, but has not reached the cluster.',
  },
} as const;

export const nextStepMessages = {
  askPlatform: 'Ask the platform team to look into it.',
  askToFixBuild: 'Ask the platform team to fix how it is built.',
  askToAllow:
    'Ask the platform team to allow the part or to build it another way.',
  askToPublish:
    'Ask the platform team for a way to build it that fits the request.',
  askToInstall: 'Ask the platform team to install or repair what it needs.',
  askToCreate: 'Ask the platform team to create those settings.',
  askToResume: 'Ask the platform team to resume it.',
  askToRelease: 'Ask the platform team to lift what holds it.',
  askToConfirm: 'Ask the platform team to check that it has gone.',
  askOwner:
    'Ask someone who may see all of it to check its settings and parts.',
  checkSettings:
    'Read what it reports, and change the setting that this is about.',
  checkEvents:
    'Look in its events for the last error, and change the setting that this is about.',
  changeValue: 'Edit its settings, and change the value that was rejected.',
  undoChange: 'Undo the change, or request a new resource with those settings.',
  resume: 'Resume it when you want it to go on.',
  removeUsage: 'If it should go, remove the Usage {{usage}} that protects it.',
  removeUser:
    'If it should go, first delete {{user}}, which uses it, or remove the Usage {{usage}}.',
} as const;
