import type { ChangeResult } from '@crossplane-portal/plugin-crossplane-portal-common';
import { ChangeBadge } from '../changes/ChangeBadge';
import { asksApproval } from '../preview/verdict';
import { usePaths } from '../routes/usePaths';
import { healthPillStyles } from '../status/badges';
import { useT } from '../translation';
import { useErrorText } from '../translation/useErrorText';
import { Note } from '../ui/Note';
import { Pill } from '../ui/Pill';
import { TextLink } from '../ui/TextLink';
import { timeText } from '../ui/timeText';
import type { Step } from './steps';

function Planned({ step }: { step: Extract<Step, { state: 'planned' }> }) {
  const { dryRun, expiresAt } = step;
  const { preview, warnings, delivery, policies = [] } = dryRun;
  const t = useT();
  const touched = preview?.parts.filter(({ action }) => action !== 'keep');
  const notes = [
    expiresAt && t('bulk.plan.expiry', { time: timeText(expiresAt) }),
    preview && preview.state !== 'complete' && t(`preview.${preview.state}`),
    preview?.fatal && `${t('preview.fatal')}: ${preview.fatal}`,
    touched?.length && t('bulk.plan.parts', { count: touched.length }),
    ...policies.filter(asksApproval).map(({ message }) => message),
    ...warnings,
  ].filter(note => typeof note === 'string');
  let how: 'approval' | 'pullRequest' | 'direct' = 'direct';
  if (delivery === 'pull-request') how = 'pullRequest';
  if (policies.some(asksApproval)) how = 'approval';
  return (
    <>
      {t(`bulk.plan.${how}`)}
      {notes.map(note => (
        <Note key={note}>{note}</Note>
      ))}
    </>
  );
}

function Sent({ result }: { result: ChangeResult }) {
  const { state = 'applied', id } = result.change ?? {};
  const paths = usePaths();
  const badge = <ChangeBadge state={state} />;
  return id ? <TextLink to={paths.change(id)}>{badge}</TextLink> : badge;
}

/** What will become, or became, of one resource. */
export function StepText({ step }: { step: Step }) {
  const t = useT();
  const errorText = useErrorText();
  switch (step.state) {
    case 'planned':
      return <Planned step={step} />;
    case 'sent':
      return <Sent result={step.result} />;
    case 'skipped':
      return <Note>{t(`bulk.skipped.${step.why}`)}</Note>;
    case 'refused':
    case 'failed':
      return (
        <>
          <Pill {...healthPillStyles.failing}>{t(`bulk.${step.state}`)}</Pill>
          <Note>{errorText(step.error)}</Note>
        </>
      );
    default:
      return <Note>{t(`bulk.${step.state}`)}</Note>;
  }
}
