import type {
  ImpactSummary,
  MoveState,
  Rollout,
  RolloutSummary,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import PreviewedIcon from '@mui/icons-material/VisibilityOutlined';
import PendingIcon from '@mui/icons-material/RadioButtonUnchecked';
import SkippedIcon from '@mui/icons-material/SkipNext';
import BackIcon from '@mui/icons-material/Undo';
import { changePillStyles } from '../changes/ChangeBadge';
import { healthPillStyles } from '../status/badges';
import { useT } from '../translation';
import { Pill } from '../ui/Pill';

const rolledBack = { tone: 'info', icon: BackIcon } as const;

const jobPillStyles = {
  running: healthPillStyles.updating,
  paused: healthPillStyles.paused,
  halted: healthPillStyles.failing,
  done: healthPillStyles.ready,
  'rolled-back': rolledBack,
  cancelled: changePillStyles.withdrawn,
};

/** In the order of a rollout's progress bar. */
export const movePillStyles = {
  moved: healthPillStyles.ready,
  'rolled-back': rolledBack,
  failed: healthPillStyles.failing,
  moving: healthPillStyles.updating,
  proposed: changePillStyles.proposed,
  'awaiting-approval': changePillStyles['awaiting-approval'],
  skipped: { tone: 'warning', icon: SkippedIcon },
  pending: { tone: 'neutral', icon: PendingIcon },
} as const satisfies Record<MoveState, object>;

export function JobBadge(job: ImpactSummary | RolloutSummary) {
  const { state } = job;
  const t = useT();
  // That an impact has ended says nothing good of what it found.
  if (!('kind' in job) && state === 'done')
    return (
      <Pill tone="neutral" icon={PreviewedIcon}>
        {t('fleet.impact.done')}
      </Pill>
    );
  const isTurning = 'kind' in job && job.rollingBack && state !== 'rolled-back';
  const word = t(`fleet.rollout.state.${state}`);
  return (
    <Pill {...jobPillStyles[state]}>
      {isTurning ? `${t('fleet.rollout.rollingBack')} · ${word}` : word}
    </Pill>
  );
}

export function MoveBadge(props: {
  state: MoveState;
  kind: Rollout['kind'];
  count?: number;
}) {
  const { state, kind, count } = props;
  const t = useT();
  const word =
    kind === 'hold' && state === 'moved'
      ? t('fleet.rollout.pinned')
      : t(`fleet.rollout.move.${state}`);
  return (
    <Pill {...movePillStyles[state]}>
      {count === undefined ? word : `${word}: ${count}`}
    </Pill>
  );
}
