import FormControlLabel from '@mui/material/FormControlLabel';
import Radio from '@mui/material/Radio';
import RadioGroup from '@mui/material/RadioGroup';
import Typography from '@mui/material/Typography';
import { useState } from 'react';
import { usePortalClient } from '../api/hooks';
import { CostChange } from '../cost/CostChange';
import { PreviewSummary } from '../preview/PreviewSummary';
import { usePreview } from '../preview/usePreview';
import { policiesOf } from '../preview/verdict';
import { useT } from '../translation';
import { timeText } from '../ui/timeText';
import { ChangeDialog, type DialogProps } from './ChangeDialog';

const LATEST = '';

export function RevisionDialog({
  initial,
  ...props
}: DialogProps & { /** The revision to show at first. */ initial?: string }) {
  const { resource } = props;
  const { pinned, revision: current, revisions } = resource.composition;
  const t = useT();
  const before = (pinned && current) || LATEST;
  const [choice, setChoice] = useState(initial ?? before);
  const body = {
    uid: resource.uid,
    revision: choice === LATEST ? null : choice,
  };
  const client = usePortalClient();
  const chosen = choice !== before;
  const previewing = usePreview({
    name: resource.name,
    values: chosen ? JSON.stringify(body) : undefined,
    dryRun: signal => client.dryRunRevision({ params: resource, body, signal }),
  });
  const { answer } = previewing;
  const cost = answer.type === 'arrived' ? answer.cost : undefined;

  return (
    <ChangeDialog
      {...props}
      title={t('lifecycle.revision.title')}
      confirm={t('lifecycle.revision.save')}
      destructive={previewing.destructive}
      send={
        previewing.hold
          ? undefined
          : (_, reason) =>
              client.setRevision({
                params: resource,
                body: { ...body, reason },
              })
      }
      policies={policiesOf(answer)}
      takesReason={chosen}
      lastCheck={previewing.confirm}
    >
      <Typography variant="body2" color="text.secondary">
        {t('lifecycle.revision.hint')}
      </Typography>
      <RadioGroup
        aria-label={t('lifecycle.revision.title')}
        value={choice}
        onChange={(_, value) => setChoice(value)}
      >
        <FormControlLabel
          value={LATEST}
          control={<Radio />}
          label={t('lifecycle.revision.latest')}
        />
        {revisions.map(({ name, revision, createdAt }, i) => (
          <FormControlLabel
            key={name}
            value={name}
            sx={{ mb: 0.5 }}
            control={<Radio />}
            label={
              <>
                {t('lifecycle.revision.pinNumber', {
                  number: String(revision),
                })}
                {i === 0 && ` · ${t('lifecycle.revision.newest')}`}
                {name === current && ` · ${t('lifecycle.revision.current')}`}
                {createdAt && (
                  <Typography
                    component="span"
                    display="block"
                    variant="body2"
                    color="text.secondary"
                  >
                    {t('lifecycle.revision.made', {
                      time: timeText(createdAt),
                    })}
                  </Typography>
                )}
              </>
            }
          />
        ))}
      </RadioGroup>
      {chosen && <PreviewSummary previewing={previewing} />}
      {cost && cost.before !== cost.after && (
        <>
          <Typography component="h4" variant="body2" fontWeight={700}>
            {t('cost.title')}
          </Typography>
          <CostChange cost={cost} />
        </>
      )}
    </ChangeDialog>
  );
}
