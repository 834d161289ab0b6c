import type { Impact } from '@crossplane-portal/plugin-crossplane-portal-common';
import Button from '@mui/material/Button';
import LinearProgress from '@mui/material/LinearProgress';
import Stack from '@mui/material/Stack';
import { useState } from 'react';
import { useT } from '../translation';
import { Note } from '../ui/Note';
import { Notice } from '../ui/Notice';
import { Empty, ErrorNotice, Loaded } from '../ui/states';
import { Warnings } from '../ui/Warnings';
import {
  useImpact,
  useJobCall,
  useOfferingFleet,
  type JobAddress,
} from './hooks';
import { RollbackDialog, RolloutDialog } from './ImpactDialogs';
import { ImpactGroupPanel } from './ImpactGroupPanel';
import { JobHeading } from './JobHeading';
import { impactTitle } from './wording';

interface Props {
  job: JobAddress;
  impact: Impact;
}

const SEVERITIES = {
  unchanged: 'success',
  changes: 'info',
  destructive: 'error',
  unknown: 'warning',
} as const;

/** For an impact that is done. A pasted Composition has to be applied before it can be rolled out. */
function NextStep({ job: { cluster }, impact }: Props) {
  const { offering, revision, rollback } = impact;
  const t = useT();
  const { data: fleet } = useOfferingFleet({ cluster, offering });
  const [open, setOpen] = useState(false);
  if (!fleet?.allowed.rollout || !impact.total || !(revision || rollback))
    return null;
  const shared = { cluster, impact, onClose: () => setOpen(false) };
  return (
    <>
      <Button variant="contained" onClick={() => setOpen(true)}>
        {t(`fleet.${rollback ? 'rollback' : 'start'}.open`)}
      </Button>
      {open && rollback && <RollbackDialog {...shared} rollout={rollback} />}
      {open && !rollback && revision && (
        <RolloutDialog {...shared} revision={revision} fleet={fleet} />
      )}
    </>
  );
}

function Verdict({ state, verdict, total, gaps, rollback }: Impact) {
  const t = useT();
  if (!total && !gaps.length)
    return (
      <Empty title={t(`fleet.impact.${rollback ? 'nobodyBack' : 'nobody'}`)} />
    );
  if (state === 'running' && verdict === 'unknown') return null;
  return (
    <Notice severity={SEVERITIES[verdict]}>
      {t(`fleet.impact.verdict.${verdict}`)}
    </Notice>
  );
}

function Findings({ job, impact }: Props) {
  const { state, previewed, total, unchanged, gone, movesAtOnce } = impact;
  const t = useT();
  const call = useJobCall(job.cluster);
  const progress = t('fleet.impact.progress', {
    previewed: String(previewed),
    total: String(total),
  });
  return (
    <>
      <JobHeading
        cluster={job.cluster}
        job={impact}
        title={impactTitle(impact, t)}
        actions={
          <>
            {impact.allowed.cancel && (
              <Button
                variant="outlined"
                disabled={call.isPending}
                onClick={() =>
                  call.mutate(client =>
                    client.cancelImpact({ params: job, body: {} }),
                  )
                }
              >
                {t('fleet.impact.cancel')}
              </Button>
            )}
            {state === 'done' && <NextStep job={job} impact={impact} />}
          </>
        }
      />
      <Stack gap={2}>
        {call.error && <ErrorNotice error={call.error} />}
        {state === 'running' && (
          <LinearProgress
            aria-label={progress}
            variant="determinate"
            value={(100 * previewed) / (total || 1)}
          />
        )}
        <Verdict {...impact} />
        {movesAtOnce > 0 && (
          <Notice severity="warning">
            {t('fleet.impact.atOnce', { count: movesAtOnce })}
            {!impact.revision &&
              !impact.rollback &&
              ` ${t('fleet.impact.holdFirst')}`}
          </Notice>
        )}
        <Warnings warnings={[...impact.gaps, ...impact.warnings]} />
        {total > 0 && (
          <Note>
            {[
              `${progress}.`,
              unchanged && t('fleet.impact.unchanged', { count: unchanged }),
              gone && t('fleet.impact.gone', { count: gone }),
              state !== 'running' && t('fleet.impact.asOf'),
            ]
              .filter(Boolean)
              .join(' ')}
          </Note>
        )}
        {impact.groups.map(group => (
          <ImpactGroupPanel key={group.id} job={job} group={group} />
        ))}
      </Stack>
    </>
  );
}

export function ImpactPage({ job }: { job: JobAddress }) {
  return (
    <Loaded query={useImpact(job)} page>
      {impact => <Findings job={job} impact={impact} />}
    </Loaded>
  );
}
