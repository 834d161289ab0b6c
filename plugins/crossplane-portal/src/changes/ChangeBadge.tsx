import type { ChangeState } from '@crossplane-portal/plugin-crossplane-portal-common';
import RejectedIcon from '@mui/icons-material/Block';
import WaitingIcon from '@mui/icons-material/HourglassTop';
import PullRequestIcon from '@mui/icons-material/MergeType';
import WithdrawnIcon from '@mui/icons-material/RemoveCircleOutline';
import LapsedIcon from '@mui/icons-material/TimerOffOutlined';
import SecretsIcon from '@mui/icons-material/VpnKeyOutlined';
import { healthPillStyles } from '../status/badges';
import { useT } from '../translation';
import { Pill } from '../ui/Pill';

export const changePillStyles = {
  'awaiting-approval': { tone: 'warning', icon: WaitingIcon },
  'awaiting-secrets': { tone: 'warning', icon: SecretsIcon },
  applying: healthPillStyles.updating,
  proposed: { tone: 'info', icon: PullRequestIcon },
  applied: healthPillStyles.ready,
  rejected: { tone: 'error', icon: RejectedIcon },
  withdrawn: { tone: 'neutral', icon: WithdrawnIcon },
  outdated: healthPillStyles.degraded,
  lapsed: { tone: 'neutral', icon: LapsedIcon },
  failed: healthPillStyles.failing,
} as const satisfies Record<ChangeState, object>;

export function ChangeBadge({ state }: { state: ChangeState }) {
  const t = useT();
  return (
    <Pill {...changePillStyles[state]}>{t(`changes.state.${state}`)}</Pill>
  );
}

export function severityOf(state: ChangeState) {
  const { tone } = changePillStyles[state];
  return tone === 'neutral' ? 'info' : tone;
}
