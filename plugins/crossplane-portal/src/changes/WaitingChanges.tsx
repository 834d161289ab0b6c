import {
  WAITING_STATES,
  type ResourceSummary,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import Stack from '@mui/material/Stack';
import { isWithheld, useHistory } from '../api/changeHooks';
import { useT } from '../translation';
import { Notice } from '../ui/Notice';
import { ChangeLink } from './ChangeLink';
import { authorText, changeTitle } from './wording';

/** The changes to a resource that wait for a person. Nothing else on its page shows them yet. */
export function WaitingChanges({ resource }: { resource: ResourceSummary }) {
  const t = useT();
  const { data, error } = useHistory(resource, {
    uid: resource.uid,
    state: WAITING_STATES,
  });
  if (isWithheld(error)) return null;
  if (error)
    return (
      <Notice severity="warning" sx={{ mb: 2 }}>
        {t('changes.waitingUnknown')}
      </Notice>
    );
  return (
    <>
      {data?.items.map(change => (
        <Notice
          key={change.id}
          severity="info"
          sx={{ mb: 2 }}
          title={t(`changes.state.${change.state}`)}
        >
          <Stack gap={1} alignItems="flex-start">
            {[changeTitle(change, t), authorText(change, t)]
              .filter(Boolean)
              .join(' · ')}
            <ChangeLink id={change.id} />
          </Stack>
        </Notice>
      ))}
    </>
  );
}
