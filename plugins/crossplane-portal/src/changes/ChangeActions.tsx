import type { Change } from '@crossplane-portal/plugin-crossplane-portal-common';
import UndoIcon from '@mui/icons-material/Undo';
import Button from '@mui/material/Button';
import { lazy, Suspense, useState } from 'react';
import { useT } from '../translation';
import {
  ApproverButtons,
  DecisionDialog,
  type Verdict,
} from './DecisionDialog';
import { UndoDialog } from './UndoDialog';

const SecretsDialog = lazy(async () => ({
  default: (await import('./SecretsDialog')).SecretsDialog,
}));

/** What the caller may do with a change, and nothing else. A dialog outlives its button, so that it can say why it was too late. */
export function ChangeActions({ change }: { change: Change }) {
  const { allowed } = change;
  const t = useT();
  const [dialog, setDialog] = useState<Verdict | 'secrets' | 'undo'>();
  const props = { change, onClose: () => setDialog(undefined) };
  return (
    <>
      {allowed.approve && <ApproverButtons onChoose={setDialog} />}
      {allowed.enterSecrets && (
        <Button variant="contained" onClick={() => setDialog('secrets')}>
          {t('changes.secrets.open')}
        </Button>
      )}
      {allowed.withdraw && (
        <Button variant="outlined" onClick={() => setDialog('withdraw')}>
          {t('changes.decide.withdraw')}
        </Button>
      )}
      {allowed.revert && (
        <Button
          variant="outlined"
          startIcon={<UndoIcon />}
          onClick={() => setDialog('undo')}
        >
          {t('changes.undo.open')}
        </Button>
      )}
      {dialog === 'undo' && <UndoDialog {...props} />}
      {dialog === 'secrets' && (
        <Suspense>
          <SecretsDialog {...props} />
        </Suspense>
      )}
      {dialog && dialog !== 'undo' && dialog !== 'secrets' && (
        <DecisionDialog {...props} verdict={dialog} />
      )}
    </>
  );
}
