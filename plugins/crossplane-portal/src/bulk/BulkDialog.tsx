import type { ResourceSummary } from '@crossplane-portal/plugin-crossplane-portal-common';
import Button from '@mui/material/Button';
import Typography from '@mui/material/Typography';
import { useState } from 'react';
import { placeText } from '../changes/wording';
import { EntityPicker } from '../form/EntityPicker';
import { LabelledInput } from '../form/LabelledInput';
import { EXTENSION_DAYS } from '../lifecycle/extension';
import { useT } from '../translation';
import { DataTable } from '../ui/DataTable';
import { shortRef } from '../ui/entityRefs';
import { FormDialog } from '../ui/FormDialog';
import { Note } from '../ui/Note';
import { RemarkField, remarkOf } from '../ui/RemarkField';
import type { BulkAction, BulkKind, Step } from './steps';
import { StepText } from './StepText';
import { useSteps } from './useSteps';

interface Props {
  resources: ResourceSummary[];
  /** `sent` says whether anything was. */
  onClose(sent: boolean): void;
}

function Steps({ resources, action, onClose }: Props & { action: BulkAction }) {
  const t = useT();
  const steps = useSteps(resources, action);
  const [reason, setReason] = useState('');
  const countOf = (...states: Step['state'][]) =>
    steps.inState(...states).length;
  const count = countOf('planned');
  const isChecking = countOf('checking') > 0;
  const sent = countOf('sent');
  const title = t(`bulk.title.${action.kind}`, {
    count: resources.length,
    days: String(EXTENSION_DAYS),
    service: action.kind === 'link' ? shortRef(action.component) : '',
  });
  const isOver = !count && !isChecking && !steps.isSending;
  const close = () => onClose(steps.hasSent);

  return (
    <FormDialog
      title={title}
      confirm={isOver ? t('shell.close') : t('bulk.send', { count })}
      final={isOver}
      call={{ isPending: steps.isSending, error: null }}
      onConfirm={
        isChecking
          ? undefined
          : () => (isOver ? close() : steps.send(remarkOf(reason)))
      }
      onClose={close}
    >
      <Typography role="status" variant="body2">
        {isOver
          ? t('bulk.summary', {
              sent: String(sent),
              total: String(resources.length),
            })
          : t('bulk.each')}
      </Typography>
      <DataTable
        label={title}
        columns={[t('changes.page.resource'), t('bulk.outcome')]}
        rows={resources.map(resource => ({
          key: resource.uid,
          cells: [
            <>
              {resource.name}
              <Note>{placeText(resource)}</Note>
            </>,
            <StepText step={steps.stepOf(resource)} />,
          ],
        }))}
      />
      {countOf('refused', 'failed') > 0 && !steps.isSending && (
        <Button sx={{ alignSelf: 'flex-start' }} onClick={steps.retry}>
          {t('bulk.retry')}
        </Button>
      )}
      {count > 0 && <RemarkField folded value={reason} onChange={setReason} />}
    </FormDialog>
  );
}

function ChooseService(props: {
  onChoose(ref: string): void;
  onClose(): void;
}) {
  const t = useT();
  const [refs, setRefs] = useState<string[]>([]);
  return (
    <FormDialog
      title={t('bulk.chooseService')}
      confirm={t('form.review.action')}
      call={{ isPending: false, error: null }}
      onConfirm={refs.length ? () => props.onChoose(refs[0]) : undefined}
      onClose={props.onClose}
    >
      <LabelledInput label={t('form.service')} help={t('bulk.serviceHelp')}>
        {input => (
          <EntityPicker
            input={input}
            kind="component"
            value={refs}
            onChange={next => setRefs(next.slice(-1))}
          />
        )}
      </LabelledInput>
    </FormDialog>
  );
}

/** Shows what an action would do to each of several resources, sends each as a change of its own, and shows each result. */
export function BulkDialog(
  props: Props & { kind: BulkKind; component?: string },
) {
  const { kind } = props;
  const [component, setComponent] = useState(props.component);
  if (kind !== 'link') return <Steps {...props} action={{ kind }} />;
  return component ? (
    <Steps {...props} action={{ kind, component }} />
  ) : (
    <ChooseService
      onChoose={setComponent}
      onClose={() => props.onClose(false)}
    />
  );
}
