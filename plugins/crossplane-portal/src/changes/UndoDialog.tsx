import type { Change } from '@crossplane-portal/plugin-crossplane-portal-common';
import Typography from '@mui/material/Typography';
import { usePortalClient } from '../api/hooks';
import { useT } from '../translation';
import { ReviewDialog } from './ReviewDialog';
import { useShowChange } from './useShowChange';

/** Reviews the change that would undo another, and leads to that new change once it is sent. */
export function UndoDialog(props: { change: Change; onClose(): void }) {
  const { change, onClose } = props;
  const { id, name, action } = change;
  const t = useT();
  const client = usePortalClient();
  const ofProtection = action === 'protect' || action === 'unprotect';
  const ofSettings = action === 'resume' ? 'pause' : undefined;
  return (
    <ReviewDialog
      resource={change}
      text={{
        title: t('changes.undo.title', { name }),
        confirm: t('changes.undo.confirm'),
        refused: t('changes.undo.refused'),
        nothing: t('changes.undo.nothing'),
      }}
      values={id}
      alters={ofProtection ? 'protection' : ofSettings}
      send={({ reason, ...call }) =>
        client.revertChange({ ...call, params: { id }, body: { reason } })
      }
      onDone={useShowChange()}
      onClose={onClose}
    >
      {({ warnings }) =>
        // The backend's warnings say what an undo of settings leaves out.
        (ofProtection || !warnings.length) && (
          <Typography variant="body2">
            {t(`changes.undo.${ofProtection ? action : 'hint'}`)}
          </Typography>
        )
      }
    </ReviewDialog>
  );
}
