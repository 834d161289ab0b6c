import Alert from '@mui/material/Alert';
import Box from '@mui/material/Box';
import Typography from '@mui/material/Typography';
import { useClusters } from '../api/hooks';
import { useStreamInterrupted } from '../api/live/hooks';
import { useT } from '../translation';
import { CodeBlock } from '../ui/CodeBlock';

function MissingRole({ role }: { role: string }) {
  const t = useT();
  return (
    <Box component="details" sx={{ mt: 0.5 }}>
      <Box component="summary" sx={{ cursor: 'pointer' }}>
        {t('shell.cluster.showRole')}
      </Box>
      <Typography variant="caption" component="p" sx={{ my: 0.5 }}>
        {t('shell.cluster.checkRole')}
      </Typography>
      <CodeBlock label={t('shell.cluster.role')} text={role} />
    </Box>
  );
}

/** Says when what is shown may be old or partial: of one cluster, or of all. */
export function ClusterNotices({ cluster }: { cluster?: string }) {
  const t = useT();
  const interrupted = useStreamInterrupted();
  const troubled = useClusters().data?.filter(
    ({ name, state, problems }) =>
      (!cluster || name === cluster) &&
      (state !== 'connected' || (!cluster && problems.length > 0)),
  );
  return (
    <>
      {interrupted && (
        <Alert severity="warning" sx={{ mb: 2 }}>
          {t('shell.interrupted')}
        </Alert>
      )}
      {troubled?.map(({ name, title, state, problems, missingRole }) => (
        <Alert
          key={name}
          severity={state === 'connecting' ? 'info' : 'warning'}
          sx={{ mb: 2, overflowWrap: 'anywhere' }}
        >
          {t(`shell.cluster.${state}`, { cluster: title })}
          {problems.map(problem => (
            <Typography key={problem} variant="caption" component="p">
              {problem}
            </Typography>
          ))}
          {missingRole && <MissingRole role={missingRole} />}
        </Alert>
      ))}
    </>
  );
}
