import type { NodeState } from '@crossplane-portal/plugin-crossplane-portal-common';
import UnknownIcon from '@mui/icons-material/HelpOutline';
import { healthPillStyles } from '../status/badges';
import { Pill } from '../ui/Pill';
import { useT } from '../translation';

const unknown = { tone: 'warning', icon: UnknownIcon } as const;

const pillStyles = {
  ready: healthPillStyles.ready,
  pending: healthPillStyles.provisioning,
  error: healthPillStyles.failing,
  paused: healthPillStyles.paused,
  deleting: healthPillStyles.deleting,
  missing: unknown,
  unreadable: unknown,
  foreign: unknown,
} satisfies Record<NodeState, object>;

export function NodeBadge({ state }: { state: NodeState }) {
  const t = useT();
  return <Pill {...pillStyles[state]}>{t(`tree.state.${state}`)}</Pill>;
}
