import {
  PortalError,
  type ChangeResult,
  type DryRunResult,
  type FieldError,
  type ResourceAddress,
  type WriteResult,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import { useMutation, useQuery } from '@tanstack/react-query';
import { useId, useState, type ReactNode } from 'react';
import { ApprovalNeeded } from '../preview/ApprovalNeeded';
import { PreviewSummary } from '../preview/PreviewSummary';
import { sendLabel } from '../preview/sendLabel';
import { usePreview } from '../preview/usePreview';
import { policiesOf } from '../preview/verdict';
import { ChangeDiff } from '../settings/ChangeDiff';
import { useFieldLabel } from '../settings/fieldLabel';
import { useT } from '../translation';
import { useErrorText } from '../translation/useErrorText';
import { FormDialog } from '../ui/FormDialog';
import { Note } from '../ui/Note';
import { Notice } from '../ui/Notice';
import { RemarkField, remarkOf } from '../ui/RemarkField';
import { ErrorNotice, Loading } from '../ui/states';
import { Warnings } from '../ui/Warnings';
import { costText } from './costText';

interface Props {
  resource: ResourceAddress;
  text: { title: string; confirm: string; refused: string; nothing: string };
  /** Stands for what `send` sends. Without it, there is nothing to review yet. */
  values?: string;
  send(call: {
    query?: { dryRun: true; preview?: boolean };
    reason?: string;
    signal?: AbortSignal;
  }): Promise<WriteResult>;
  /** `protection` alters no setting. Neither it nor a `pause` composes anything, so neither has a preview. */
  alters?: 'protection' | 'pause';
  /** Which of a refusal's errors `children` show by themselves. */
  placesError?(error: FieldError): boolean;
  children?(found: { warnings: string[]; errors?: FieldError[] }): ReactNode;
  onDone(result: ChangeResult): void;
  onClose(): void;
}

function Refusal(props: Props & { error: Error; onRetry(): void }) {
  const { error, onRetry, placesError } = props;
  const labelAt = useFieldLabel(props.resource);
  const errorText = useErrorText();
  if (!(error instanceof PortalError && error.fieldErrors.length))
    return <ErrorNotice error={error} onRetry={onRetry} />;
  const errors = error.fieldErrors.filter(one => !placesError?.(one));
  return errors.length ? (
    <Notice severity="error" title={props.text.refused}>
      {errors.map((one, index) => (
        <div key={index}>
          {one.path.length > 0 && `${labelAt(one.path)}: `}
          {errorText(one)}
        </div>
      ))}
    </Notice>
  ) : null;
}

/** Reviews a change whose settings the backend works out: what would differ, its cost, its preview and who must approve. */
export function ReviewDialog(props: Props) {
  const { resource, text, values, send, alters } = props;
  const t = useT();
  const id = useId();
  const [reason, setReason] = useState('');

  const dryRun = async (signal: AbortSignal, preview?: boolean) =>
    (await send({ query: { dryRun: true, preview }, signal })) as DryRunResult;
  // The settings show at once, however long the preview takes.
  const plan = useQuery({
    queryKey: ['review', id, values],
    queryFn: ({ signal }) => dryRun(signal, false),
    enabled: values !== undefined,
    gcTime: 0,
  });
  const planned = plan.error ? undefined : plan.data;
  const { diff = [], warnings = [] } = planned ?? {};
  const changes = !!planned && (alters === 'protection' || diff.length > 0);
  const previewing = usePreview({
    name: resource.name,
    values: changes && !alters ? JSON.stringify([values, diff]) : undefined,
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

  const write = useMutation({
    mutationFn: async () =>
      (await send({ reason: remarkOf(reason) })) as ChangeResult,
  });
  async function confirm() {
    if (alters || (await previewing.confirm()))
      write.mutate(undefined, { onSuccess: props.onDone });
  }

  return (
    <FormDialog
      title={text.title}
      confirm={sendLabel({ ...planned, policies }, t) ?? text.confirm}
      destructive={previewing.destructive}
      call={write}
      onConfirm={changes && (alters || !previewing.hold) ? confirm : undefined}
      onClose={props.onClose}
    >
      {props.children?.({
        warnings,
        errors:
          plan.error instanceof PortalError
            ? plan.error.fieldErrors
            : undefined,
      })}
      {plan.isLoading && <Loading rows={2} />}
      {plan.error && (
        <Refusal {...props} error={plan.error} onRetry={plan.refetch} />
      )}
      <Warnings warnings={warnings} />
      {planned && !changes && <Note>{text.nothing}</Note>}
      {changes && (
        <>
          {diff.length > 0 && (
            <ChangeDiff change={{ ...resource, action: 'edit', diff }} />
          )}
          {cost && <Note>{t('cost.line', { cost })}</Note>}
          {!alters && (
            <PreviewSummary previewing={previewing} said={warnings} />
          )}
          <ApprovalNeeded policies={policies} />
          <RemarkField value={reason} onChange={setReason} />
        </>
      )}
    </FormDialog>
  );
}
