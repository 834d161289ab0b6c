import type { NodeState } from '@crossplane-portal/plugin-crossplane-portal-common';
import UnknownIcon from '@mui/icons-material/HelpOutline';
import { healthLooks } from '../status/badges';
import { Pill } from '../ui/Pill';
import { useT } from '../translation';

const unknown = { tone: 'warning', icon: UnknownIcon } as const;

const looks = {
  ready: healthLooks.ready,
  pending: healthLooks.provisioning,
  error: healthLooks.failing,
  paused: healthLooks.paused,
  deleting: healthLooks.deleting,
  missing: unknown,
  unreadable: unknown,
  foreign: unknown,
} satisfies Record<NodeState, object>;

export function NodeBadge({ state }: { state: NodeState }) {
  const t = useT();
  return <Pill {...looks[state]}>{t(`tree.state.${state}`)}</Pill>;
}
