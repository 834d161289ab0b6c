/*
 * How health looks. The pills of trees and of the platform view borrow `healthPillStyles`, so that
 * a colour and an icon mean the same on every page.
 */

import type {
  ConditionStatus,
  Health,
  PullRequest,
  ResourceSummary,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import UpdatingIcon from '@mui/icons-material/Autorenew';
import ReadyIcon from '@mui/icons-material/CheckCircle';
import StaleIcon from '@mui/icons-material/CloudOff';
import DeletingIcon from '@mui/icons-material/DeleteOutline';
import FailingIcon from '@mui/icons-material/Error';
import UnknownIcon from '@mui/icons-material/HelpOutline';
import WaitingIcon from '@mui/icons-material/HourglassTop';
import PullRequestIcon from '@mui/icons-material/MergeType';
import PausedIcon from '@mui/icons-material/PauseCircle';
import FalseIcon from '@mui/icons-material/RadioButtonUnchecked';
import DegradedIcon from '@mui/icons-material/Warning';
import Link from '@mui/material/Link';
import { useT } from '../translation';
import { Pill } from '../ui/Pill';

export const healthPillStyles = {
  provisioning: { tone: 'info', icon: WaitingIcon },
  updating: { tone: 'info', icon: UpdatingIcon },
  ready: { tone: 'success', icon: ReadyIcon },
  degraded: { tone: 'warning', icon: DegradedIcon },
  failing: { tone: 'error', icon: FailingIcon },
  paused: { tone: 'neutral', icon: PausedIcon },
  deleting: { tone: 'warning', icon: DeletingIcon },
} as const satisfies Record<Health, object>;

const conditionPillStyles = {
  True: { tone: 'success', icon: ReadyIcon },
  False: { tone: 'warning', icon: FalseIcon },
  Unknown: { tone: 'neutral', icon: UnknownIcon },
} as const;

export function ConditionBadge(props: {
  type: string;
  status: ConditionStatus;
}) {
  const t = useT();
  return (
    <Pill outlined {...conditionPillStyles[props.status]}>
      {t('resources.condition', props)}
    </Pill>
  );
}

/** The one thing that most stands in the way of a merge, or of the sync after it. */
function obstacleOf(pullRequest: PullRequest) {
  const { conflict, problem, failedChecks, review, syncError } = pullRequest;
  if (syncError) return 'syncError';
  if (problem) return 'problem';
  if (conflict) return 'conflict';
  return failedChecks?.length ? 'failedChecks' : review;
}

export function PullRequestBadge(pullRequest: PullRequest) {
  const { url, state, reverted } = pullRequest;
  const t = useT();
  const label = t(`resources.pullRequest.${reverted ? 'reverted' : state}`);
  const obstacle = obstacleOf(pullRequest);
  return (
    <>
      <Pill
        tone={state === 'closed' ? 'neutral' : 'info'}
        icon={PullRequestIcon}
      >
        {/* Someone who may not read the resource is given no address. */}
        {/^https?:\/\//i.test(url) ? (
          <Link
            href={url}
            target="_blank"
            rel="noopener noreferrer"
            color="inherit"
          >
            {label}
          </Link>
        ) : (
          label
        )}
      </Pill>
      {obstacle && (
        <Pill
          outlined
          {...healthPillStyles[
            obstacle === 'awaited' ? 'provisioning' : 'degraded'
          ]}
        >
          {t(`resources.pullRequest.obstacle.${obstacle}`)}
        </Pill>
      )}
    </>
  );
}

/** Its health, and how far that can be trusted. A request that is not in the cluster yet has none. */
export function HealthBadges({ resource }: { resource: ResourceSummary }) {
  const t = useT();
  return (
    <>
      {resource.uid && (
        <Pill {...healthPillStyles[resource.health]}>
          {t(`resources.health.${resource.health}`)}
        </Pill>
      )}
      {resource.mustAct && resource.health === 'deleting' && (
        <Pill {...healthPillStyles.failing}>{t('resources.stuck')}</Pill>
      )}
      {resource.mustAct && resource.health === 'paused' && (
        <Pill {...healthPillStyles.degraded}>{t('resources.failingPart')}</Pill>
      )}
      {resource.stale && (
        <Pill tone="warning" icon={StaleIcon} title={t('resources.staleHint')}>
          {t('resources.stale')}
        </Pill>
      )}
      {resource.incomplete && (
        <Pill
          tone="warning"
          icon={UnknownIcon}
          title={t('resources.incompleteHint')}
        >
          {t('resources.incomplete')}
        </Pill>
      )}
    </>
  );
}
