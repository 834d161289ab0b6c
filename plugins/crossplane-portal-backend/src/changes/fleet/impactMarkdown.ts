/*
 * An impact for a pull request's comment or a CI log. It names parts and fields
 * but gives no value, and all that a user or a Composition chose is set as code.
 */
import {
  formatPath,
  namespacedName,
  type Impact,
  type ImpactGroup,
  type PartEffect,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import { placeOf } from '../../model/fleet/effect';
import { counted, revisionWords, someOf } from '../../model/fleet/wording';
import { code } from '../delivery/git/description';

/** GitHub takes 65,536 characters in a comment. */
const MAX_LENGTH = 60_000;
const MAX_QUOTE_LENGTH = 600;
const MAX_PARTS = 20;
const MAX_NAMED = 10;
const VERBS = {
  delete: 'Delete',
  update: 'Change',
  create: 'Add',
  keep: 'Keep',
};

const quote = (text: string) => code(text.slice(0, MAX_QUOTE_LENGTH));
const bullets = (lines: string[]) => lines.map(line => `- ${line}`).join('\n');

function lineOf(part: PartEffect): string {
  const fields = part.fields.map(({ path }) => quote(formatPath(path)));
  return [
    `${VERBS[part.action]} ${quote(`${part.kind} (${placeOf(part)})`)}`,
    fields.length ? `: ${someOf(fields, MAX_NAMED)}` : '',
    part.staysInCloud ? ', leaving what it manages in the cloud' : '',
    part.refused ? '. The cluster would refuse it' : '',
  ].join('');
}

function fateOf({ parts, fatal, error, destructive }: ImpactGroup): string {
  if (parts.some(({ action }) => action === 'delete'))
    return 'would lose parts';
  if (fatal) return 'would fail to render';
  if (error) return 'could not be previewed';
  return destructive ? 'could be previewed only in part' : 'would change';
}

function sectionOf(group: ImpactGroup): string {
  const { count, parts, error, reason, owners, resources, movesAtOnce } = group;
  const more = parts.length - MAX_PARTS;
  const teams = owners.map(one => `${quote(one.owner)} (${one.count})`);
  const names = resources.map(
    one => `${quote(namespacedName(one))}${one.parent ? ' (nested)' : ''}`,
  );
  return [
    `### ${counted(count, 'resource')} ${fateOf(group)}`,
    bullets([
      ...parts.slice(0, MAX_PARTS).map(lineOf),
      ...(more > 0 ? [`And ${more} more`] : []),
    ]),
    error && `Error: ${quote(error)}`,
    reason && `More may happen: ${quote(reason)}`,
    movesAtOnce > 0 && `${movesAtOnce} of them would move at once.`,
    teams.length > 0 && `Teams: ${someOf(teams, MAX_NAMED)}`,
    names.length > 0 && `Resources: ${someOf(names, MAX_NAMED)}`,
  ]
    .filter(Boolean)
    .join('\n\n');
}

function subjectOf({ composition, revision, rollback }: Impact): string {
  if (rollback) return `rolling back ${code(composition)}`;
  return revision
    ? `${revisionWords(revision)} of ${code(composition)}`
    : `the changed ${code(composition)}`;
}

function verdictOf({ verdict, total, groups }: Impact): string {
  const affected = groups
    .filter(({ destructive }) => destructive)
    .reduce((sum, { count }) => sum + count, 0);
  return {
    destructive: `**Destructive.** ${counted(affected, 'resource')} would lose parts, or may.`,
    unknown:
      '**Not known to be safe,** since not every resource was previewed.',
    changes: '**No part would be deleted.**',
    unchanged: total
      ? '**No part would change.**'
      : '**No resource would get it.**',
  }[verdict];
}

function progressOf(impact: Impact): string {
  const { state, previewed, total, unchanged, gone, movesAtOnce } = impact;
  const ending = {
    running: ' so far',
    cancelled: ', then cancelled',
    done: '',
  };
  return [
    `Previewed ${previewed} of ${counted(total, 'resource')}${ending[state]}: ${unchanged} unchanged.`,
    gone > 0 && `${gone} had gone or left the Composition by their turn.`,
    movesAtOnce > 0 &&
      `${movesAtOnce} would move at once, since they follow the latest revision.`,
  ]
    .filter(Boolean)
    .join(' ');
}

export function impactMarkdown(impact: Impact, pageUrl: string): string {
  let length = 0;
  const sections = impact.groups
    .map(sectionOf)
    .filter(section => (length += section.length + 2) < MAX_LENGTH);
  const left = impact.groups.length - sections.length;
  const paragraphs = [
    `## Impact of ${subjectOf(impact)}`,
    verdictOf(impact),
    progressOf(impact),
    ...impact.warnings,
    ...impact.gaps.map(gap => `Not covered: ${quote(gap)}`),
    ...sections,
    ...(left > 0 ? [`And ${counted(left, 'more group')}.`] : []),
    `As of ${impact.createdAt}. [Each resource's own diff](${pageUrl}) is in Crossplane Portal.`,
  ];
  return `${paragraphs.join('\n\n')}\n`;
}
