import type { ResourceDetail } from '@crossplane-portal/plugin-crossplane-portal-common';
import Alert from '@mui/material/Alert';
import AlertTitle from '@mui/material/AlertTitle';
import Box from '@mui/material/Box';
import LinearProgress from '@mui/material/LinearProgress';
import Typography from '@mui/material/Typography';
import { RelativeTime } from '../ui/RelativeTime';
import { CodeBlock } from '../ui/CodeBlock';
import { useT } from '../translation';
import { healthPillStyles } from './badges';
import { useActorTitle } from './useActorTitle';

function Progress({ resource }: { resource: ResourceDetail }) {
  const t = useT();
  const { ready, total, since } = resource.progress;
  const deleting = resource.health === 'deleting';
  const counted = deleting
    ? t('resources.cause.remaining', { count: total })
    : t('resources.cause.progress', {
        ready: String(ready),
        total: String(total),
      });
  const moving =
    !resource.mustAct &&
    ['provisioning', 'updating', 'deleting'].includes(resource.health);
  return (
    <Box>
      <Typography variant="body2">
        {total > 0 && `${counted} · `}
        {t('resources.cause.since', { time: <RelativeTime time={since} /> })}
      </Typography>
      {moving && (
        <LinearProgress
          aria-label={t('resources.cause.progressLabel')}
          color={deleting ? 'warning' : 'info'}
          variant={total && !deleting ? 'determinate' : 'indeterminate'}
          value={total ? (100 * ready) / total : undefined}
          sx={{ mt: 1, borderRadius: 1 }}
        />
      )}
    </Box>
  );
}

/** Why a resource is not simply ready, who must act, and how far it has come. */
export function CauseNotice({ resource }: { resource: ResourceDetail }) {
  const t = useT();
  const { cause, health, mustAct, owner } = resource;
  const whoActs = useActorTitle(cause?.actor, owner);
  if (!cause && health === 'ready') return null;
  const { tone, icon: Icon } =
    healthPillStyles[health === 'paused' && mustAct ? 'degraded' : health];

  return (
    <Alert
      severity={tone === 'error' || tone === 'warning' ? tone : 'info'}
      icon={<Icon fontSize="inherit" />}
      // The clock inside would be announced on every tick.
      role="note"
      sx={{ overflowWrap: 'anywhere', '& > :last-child': { flex: 1 } }}
    >
      <Box sx={{ display: 'grid', gap: 0.75 }}>
        <AlertTitle sx={{ mb: 0 }}>
          {whoActs ?? t(`resources.health.${health}`)}
        </AlertTitle>
        {cause && <span>{cause.message}</span>}
        {cause?.detail && !cause.message.includes(cause.detail) && (
          <details>
            <summary style={{ cursor: 'pointer' }}>
              {t('resources.cause.detail')}
            </summary>
            <CodeBlock
              label={t('resources.cause.detail')}
              text={cause.detail}
            />
          </details>
        )}
        {health !== 'paused' && health !== 'ready' && (
          <Progress resource={resource} />
        )}
      </Box>
    </Alert>
  );
}
