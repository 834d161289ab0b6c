/*
 * The words of a wave's pull request and of its commit.
 */
import {
  destructionWarning,
  namespacedName,
  summarizePreview,
  type Preview,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import type { RolloutRecord } from '../../model/fleet/rolloutRecord';
import {
  counted,
  NO_DATA_BACK,
  revisionWords,
} from '../../model/fleet/wording';
import { code, commitWords } from '../delivery/git/description';
import type { Joining } from '../delivery/git/shared';

/** GitHub takes 65,536 characters in all. */
const MAX_LIST_LENGTH = 50_000;
const MAX_QUOTE_LENGTH = 300;

const quote = (text: string) => code(text.slice(0, MAX_QUOTE_LENGTH));

function titleOf(record: RolloutRecord, count: number): string {
  const { plan, rollingBack, offering, cluster, wave, waves } = record;
  const what = `${counted(count, 'resource')} on ${cluster}`;
  if (plan.kind === 'hold') return `Hold ${what}: ${offering}`;
  const revision = `${revisionWords(plan.revision)} of ${plan.composition}`;
  return rollingBack
    ? `Roll back ${what} from ${revision}`
    : `Move ${what} to ${revision}, wave ${wave} of ${waves.length}`;
}

export function describeWave(
  record: RolloutRecord,
  members: { joining: Joining; preview?: Preview }[],
  pageUrl: string,
) {
  const { actor, rollingBack } = record;
  const [{ joining: first }] = members;
  const reason = rollingBack ? record.rollbackReason : record.reason;
  const losing = members.filter(({ preview }) => preview?.destructive);
  let length = 0;
  const lines = [...losing, ...members.filter(one => !losing.includes(one))]
    .map(({ joining, preview }) => {
      const name = code(namespacedName(joining.request.address));
      if (!preview || record.plan.kind === 'hold') return `- ${name}`;
      const warning = destructionWarning(preview, quote);
      return `- ${name}: ${warning ? `**${warning}**` : summarizePreview(preview, quote).headline}`;
    })
    .filter(line => (length += line.length + 1) < MAX_LIST_LENGTH);
  if (lines.length < members.length)
    lines.push(`- And ${members.length - lines.length} more`);

  const several = members.length > 1;
  return {
    ...commitWords(
      {
        ...first.request.address,
        ...(several && { namespace: 'fleet', name: record.offering }),
        action: 'update',
        kind: first.edit.object.kind,
        title: titleOf(record, members.length),
      },
      actor.ref,
      first.target,
    ),
    body: [
      `Requested by ${code(actor.ref)} in [Crossplane Portal](${pageUrl}).`,
      reason && `Reason: ${code(reason)}`,
      rollingBack && `**${NO_DATA_BACK}**`,
      '### Resources, as of the request',
      lines.join('\n'),
    ]
      .filter(Boolean)
      .join('\n\n'),
  };
}
