/*
 * The words of a pull request and of its commit. Users' text appears only
 * inside code, where a host makes no mention, link or command of it.
 */
import {
  destructionWarning,
  namespacedName,
  summarizePreview,
  toYaml,
  type JsonObject,
  type Preview,
  type PullRequest,
  type ResourceAddress,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import { diffTexts } from '../../../git/files/diffTexts';
import {
  fillCommitMessage,
  type CommitConventions,
} from '../../../model/commitConventions';

/** GitHub takes 65,536 characters in all. */
const MAX_DIFF_LENGTH = 30_000;
const MAX_PREVIEW_LENGTH = 20_000;
const MAX_QUOTE_LENGTH = 600;

export interface DescribedChange {
  action: PullRequest['action'];
  address: ResourceAddress;
  kind: string;
  requester: string;
  reason?: string;
  path: string;
  /** Both redacted. */
  before?: JsonObject;
  after?: JsonObject;
  /** How it was validated, as a sentence of the portal's own. */
  check?: string;
  preview?: Preview;
  pageUrl: string;
}

const VERBS = { create: 'Create', update: 'Change', delete: 'Delete' };
const MARKS = { kept: ' ', removed: '-', added: '+' };

/** In code, a host makes no mention, link or image of text. */
export function code(text: string): string {
  return `\`${text.replace(/[`\p{Cc}\p{Zl}\p{Zp}]/gu, ' ')}\``;
}

function diffBlock({ before, after }: DescribedChange): string {
  const [old, next] = [before, after].map(side =>
    side ? toYaml(side).split('\n').slice(0, -1) : [],
  );
  // Every line gets a mark, so none can be a GitLab quick action such as /merge.
  const diff = diffTexts(old, next)
    .flatMap(({ type, items }) => items.map(line => `${MARKS[type]}${line}\n`))
    .join('');
  const shown =
    diff.length > MAX_DIFF_LENGTH
      ? `${diff.slice(0, MAX_DIFF_LENGTH)}\n ... (see the commit for the rest)\n`
      : diff;
  const longest = (shown.match(/`+/g) ?? []).reduce(
    (most, run) => Math.max(most, run.length),
    2,
  );
  const fence = '`'.repeat(longest + 1);
  return `${fence}diff\n${shown}${fence}`;
}

function previewParagraphs(preview: Preview) {
  const quote = (text: string) => code(text.slice(0, MAX_QUOTE_LENGTH));
  const warning = destructionWarning(preview, quote);
  const { headline, lines } = summarizePreview(preview, quote);
  let length = 0;
  const fitting = lines.filter(
    line => (length += line.length) < MAX_PREVIEW_LENGTH,
  );
  if (fitting.length < lines.length) fitting.push('And more');
  return [
    '### Preview, as of the request',
    warning && `**${warning}**`,
    headline,
    fitting.map(line => `- ${line}`).join('\n'),
  ];
}

/** The title and the commit message hold only DNS names and the requester; what was typed is only in the description. */
export function commitWords(
  values: Parameters<typeof fillCommitMessage>[1],
  requester: string,
  { commitMessage = '{title}', signOff }: CommitConventions,
) {
  const [subject, ...more] = fillCommitMessage(commitMessage, values).split(
    '\n',
  );
  const title = subject.slice(0, 250);
  const paragraphs = [
    [title, ...more].join('\n'),
    `Requested by ${code(requester)} in Crossplane Portal.`,
    ...(signOff ? [`Signed-off-by: ${signOff.name} <${signOff.email}>`] : []),
  ];
  return { title, message: `${paragraphs.join('\n\n')}\n` };
}

export function describePullRequest(
  change: DescribedChange,
  conventions: CommitConventions = {},
) {
  const { action, address, kind, requester, path, check, pageUrl } = change;
  const title = `${VERBS[action]} ${kind} ${namespacedName(address)} on ${address.cluster}`;
  return {
    ...commitWords({ ...address, action, kind, title }, requester, conventions),
    body: [
      `Requested by ${code(requester)} in [Crossplane Portal](${pageUrl}).`,
      change.reason && `Reason: ${code(change.reason)}`,
      action === 'delete' &&
        '**Once this is merged and pruned, the resource is deleted with all that it composed.**',
      code(path),
      diffBlock(change),
      check,
      ...(change.preview ? previewParagraphs(change.preview) : []),
    ]
      .filter(Boolean)
      .join('\n\n'),
  };
}
