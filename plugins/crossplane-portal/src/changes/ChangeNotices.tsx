import type { Change } from '@crossplane-portal/plugin-crossplane-portal-common';
import Stack from '@mui/material/Stack';
import { useFieldLabel } from '../settings/fieldLabel';
import { PullRequestNotice } from '../status/PullRequestNotice';
import { useT } from '../translation';
import { Notice } from '../ui/Notice';
import { Warnings } from '../ui/Warnings';
import { severityOf } from './ChangeBadge';

/** What a change's state means, and all that a reader should know before acting on it. */
export function ChangeNotices({ change }: { change: Change }) {
  const { state, note, pullRequest, secretFields = [] } = change;
  const t = useT();
  const labelAt = useFieldLabel(change);
  return (
    <Stack gap={1.5} mb={2} sx={{ overflowWrap: 'anywhere' }}>
      <Notice severity={severityOf(state)}>
        {t(`changes.meaning.${state}`)} {note}
      </Notice>
      {state === 'awaiting-approval' && secretFields.length > 0 && (
        <Notice severity="info">
          {t('changes.secrets.later', {
            fields: secretFields.map(labelAt).join(', '),
          })}
        </Notice>
      )}
      {/* What is known of a pull request is kept current only until its change ends. */}
      {state === 'proposed' && pullRequest && (
        <PullRequestNotice {...pullRequest} />
      )}
      {change.foundLater && (
        <Notice severity="info">{t('changes.foundLater')}</Notice>
      )}
      <Warnings warnings={change.warnings} />
    </Stack>
  );
}
