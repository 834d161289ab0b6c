import {
  PortalError,
  type Change,
  type DryRunResult,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import Alert from '@mui/material/Alert';
import AlertTitle from '@mui/material/AlertTitle';
import Typography from '@mui/material/Typography';
import { useMutation, useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { useNavigate } from 'react-router-dom';
import { usePortalClient } from '../api/hooks';
import { ApprovalNeeded } from '../preview/ApprovalNeeded';
import { PreviewSummary } from '../preview/PreviewSummary';
import { sendLabel } from '../preview/sendLabel';
import { usePreview } from '../preview/usePreview';
import { policiesOf } from '../preview/verdict';
import { usePaths } from '../routes/usePaths';
import { useT } from '../translation';
import { FormDialog } from '../ui/FormDialog';
import { Note } from '../ui/Note';
import { RemarkField, remarkOf } from '../ui/RemarkField';
import { ErrorNotice, Loading } from '../ui/states';
import { Warnings } from '../ui/Warnings';
import { ChangeDiff } from './ChangeDiff';
import { costText } from './costText';
import { useFieldLabel } from './fieldLabel';

function Refusal(props: { change: Change; error: Error; onRetry(): void }) {
  const { change, error, onRetry } = props;
  const t = useT();
  const labelAt = useFieldLabel(change);
  if (!(error instanceof PortalError && error.fieldErrors.length))
    return <ErrorNotice error={error} onRetry={onRetry} />;
  return (
    <Alert severity="error">
      <AlertTitle>{t('changes.undo.refused')}</AlertTitle>
      {error.fieldErrors.map(({ path, message }, index) => (
        <div key={index}>
          {path.length ? `${labelAt(path)}: ${message}` : message}
        </div>
      ))}
    </Alert>
  );
}

/** Reviews the change that would undo another, and leads to that new change once it is sent. */
export function UndoDialog(props: { change: Change; onClose(): void }) {
  const { change, onClose } = props;
  const { id, name, action } = change;
  const t = useT();
  const client = usePortalClient();
  const paths = usePaths();
  const navigate = useNavigate();
  const [reason, setReason] = useState('');

  const dryRun = async (signal: AbortSignal, preview?: boolean) =>
    (await client.revertChange({
      params: { id },
      query: { dryRun: true, preview },
      body: {},
      signal,
    })) as DryRunResult;
  // The settings show at once, however long the preview takes.
  const plan = useQuery({
    queryKey: ['undo', id],
    queryFn: ({ signal }) => dryRun(signal, false),
    gcTime: 0,
  });
  const planned = plan.error ? undefined : plan.data;
  const { diff = [], warnings = [] } = planned ?? {};
  const ofProtection = action === 'protect' || action === 'unprotect';
  const undoes = !!planned && (ofProtection || diff.length > 0);
  // Neither protection nor a pause composes anything, so neither has a preview.
  const previewed = !ofProtection && action !== 'resume';
  const previewing = usePreview({
    name,
    values: undoes && previewed ? JSON.stringify(diff) : undefined,
    dryRun,
  });
  const { answer } = previewing;
  const policies = policiesOf(answer, planned?.policies);
  const cost = costText(
    {
      action: 'edit',
      cost: (answer.type === 'arrived' && answer.cost) || planned?.cost,
    },
    t,
  );

  const undo = useMutation({
    mutationFn: () =>
      client.revertChange({
        params: { id },
        body: { reason: remarkOf(reason) },
      }),
  });
  async function confirm() {
    if (previewed && !(await previewing.confirm())) return;
    undo.mutate(undefined, {
      onSuccess: result =>
        navigate(
          'change' in result && result.change
            ? paths.change(result.change.id)
            : paths.resource(change),
        ),
    });
  }

  return (
    <FormDialog
      title={t('changes.undo.title', { name })}
      confirm={
        sendLabel({ ...planned, policies }, t) ?? t('changes.undo.confirm')
      }
      destructive={previewing.destructive}
      call={undo}
      onConfirm={
        undoes && !(previewed && previewing.hold) ? confirm : undefined
      }
      onClose={onClose}
    >
      {/* The backend's warnings say what an undo of settings leaves out. */}
      {(ofProtection || !warnings.length) && (
        <Typography variant="body2">
          {t(`changes.undo.${ofProtection ? action : 'hint'}`)}
        </Typography>
      )}
      {plan.isPending && <Loading rows={2} />}
      {plan.error && (
        <Refusal change={change} error={plan.error} onRetry={plan.refetch} />
      )}
      <Warnings warnings={warnings} />
      {planned && !undoes && <Note>{t('changes.undo.nothing')}</Note>}
      {undoes && (
        <>
          {diff.length > 0 && (
            <ChangeDiff change={{ ...change, action: 'edit', diff }} />
          )}
          {cost && <Note>{t('cost.line', { cost })}</Note>}
          {previewed && (
            <PreviewSummary previewing={previewing} said={warnings} />
          )}
          <ApprovalNeeded policies={policies} />
          <RemarkField value={reason} onChange={setReason} />
        </>
      )}
    </FormDialog>
  );
}
