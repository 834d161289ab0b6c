import { useApp } from '@backstage/core-plugin-api';
import AppsIcon from '@mui/icons-material/AppsOutlined';
import BoltIcon from '@mui/icons-material/BoltOutlined';
import CloudIcon from '@mui/icons-material/CloudOutlined';
import ComputeIcon from '@mui/icons-material/MemoryOutlined';
import HubIcon from '@mui/icons-material/HubOutlined';
import BucketIcon from '@mui/icons-material/Inventory2Outlined';
import NetworkIcon from '@mui/icons-material/LanOutlined';
import MonitorIcon from '@mui/icons-material/MonitorHeartOutlined';
import QueueIcon from '@mui/icons-material/MoveToInboxOutlined';
import DatabaseIcon from '@mui/icons-material/StorageOutlined';
import KeyIcon from '@mui/icons-material/VpnKeyOutlined';
import Avatar from '@mui/material/Avatar';
import { alpha } from '@mui/material/styles';
import type { ComponentType } from 'react';

// The pattern picks an icon by the kind, for an XRD that names none.
const ICONS: [string, ComponentType, RegExp][] = [
  ['cache', BoltIcon, /cache|redis|valkey/i],
  ['database', DatabaseIcon, /[dD]atabase|D[bB]|S[qQ][lL]|Postgre|Mongo/],
  ['storage', BucketIcon, /bucket|storage|volume/i],
  ['network', NetworkIcon, /network|vpc|subnet|dns|gateway/i],
  ['queue', QueueIcon, /queue|topic|kafka|stream/i],
  ['key', KeyIcon, /key|secret|vault|cert|identity|role|policy/i],
  ['cluster', HubIcon, /cluster|[ea]ks|gke/i],
  ['compute', ComputeIcon, /machine|instance|function|server/i],
  ['monitoring', MonitorIcon, /monitor|alert|dashboard/i],
  ['application', AppsIcon, /^X?App|Service/],
];

/** One of the icons above, or else any icon that the portal has registered. */
export function OfferingIcon(props: {
  icon?: string;
  kind: string;
  small?: boolean;
}) {
  const { icon, kind, small } = props;
  const app = useApp();
  const Icon =
    ICONS.find(([name]) => name === icon)?.[1] ??
    (icon ? app.getSystemIcon(icon) : undefined) ??
    ICONS.find(([, , pattern]) => pattern.test(kind))?.[1] ??
    CloudIcon;
  return (
    <Avatar
      variant="rounded"
      sx={{
        ...(small && { width: 32, height: 32, '& svg': { fontSize: 20 } }),
        color: 'primary.main',
        bgcolor: ({ palette }) => alpha(palette.primary.main, 0.12),
      }}
    >
      <Icon />
    </Avatar>
  );
}
