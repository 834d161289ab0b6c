import type {
  ImpactGroup,
  ImpactSummary,
  RevisionInfo,
  RolloutSummary,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import type { useT } from '../translation';

type T = ReturnType<typeof useT>;

export const numbered = ({ revision }: RevisionInfo) => ({
  number: String(revision),
});

export function impactTitle({ revision, rollback }: ImpactSummary, t: T) {
  if (rollback) return t('fleet.impact.title.rollback');
  return revision
    ? t('fleet.impact.title.revision', numbered(revision))
    : t('fleet.impact.title.manifest');
}

export function rolloutTitle({ revision }: RolloutSummary, t: T) {
  return revision
    ? t('fleet.rollout.title', numbered(revision))
    : t('fleet.hold.name');
}

/** The worst that a group's resources would meet. */
export function groupTitle(group: ImpactGroup, t: T): string {
  const { count, parts, fatal, state } = group;
  const lost = parts.filter(({ action }) => action === 'delete');
  if (lost.length) {
    const kinds = [...new Set(lost.map(({ kind }) => kind))].join(', ');
    return t('fleet.impact.group.loses', { count, kinds });
  }
  if (fatal) return t('fleet.impact.group.fails', { count });
  if (state === 'unavailable') return t('fleet.impact.group.unseen', { count });
  return state === 'complete'
    ? t('fleet.impact.group.changes', { count })
    : t('fleet.impact.group.unknown', { count });
}
