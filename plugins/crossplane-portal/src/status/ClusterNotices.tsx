import Typography from '@mui/material/Typography';
import { useClusters } from '../api/hooks';
import { useStreamInterrupted } from '../api/live/hooks';
import { useT } from '../translation';
import { CodeBlock } from '../ui/CodeBlock';
import { Disclosure } from '../ui/Disclosure';
import { Notice } from '../ui/Notice';

function MissingRole({ role }: { role: string }) {
  const t = useT();
  return (
    <Disclosure label={t('shell.cluster.showRole')}>
      <Typography variant="caption" component="p">
        {t('shell.cluster.checkRole')}
      </Typography>
      <CodeBlock label={t('shell.cluster.role')} text={role} />
    </Disclosure>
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
        <Notice severity="warning" sx={{ mb: 2 }}>
          {t('shell.interrupted')}
        </Notice>
      )}
      {troubled?.map(({ name, title, state, problems, missingRole }) => (
        <Notice
          key={name}
          severity={state === 'connecting' ? 'info' : 'warning'}
          sx={{ mb: 2 }}
        >
          {t(`shell.cluster.${state}`, { cluster: title })}
          {problems.map(problem => (
            <Typography key={problem} variant="caption" component="p">
              {problem}
            </Typography>
          ))}
          {missingRole && <MissingRole role={missingRole} />}
        </Notice>
      ))}
    </>
  );
}
