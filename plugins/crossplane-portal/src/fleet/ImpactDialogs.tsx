/*
 * A rollout and a rollback start from their impact, so that neither is begun blind.
 */
import {
  DEFAULT_TIMEOUT_SECONDS,
  type Impact,
  type OfferingFleet,
  type RevisionInfo,
  type RolloutScope,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import Stack from '@mui/material/Stack';
import TextField from '@mui/material/TextField';
import { useState } from 'react';
import { useT } from '../translation';
import { FormDialog } from '../ui/FormDialog';
import { Note } from '../ui/Note';
import { Notice } from '../ui/Notice';
import { RemarkField, remarkOf } from '../ui/RemarkField';
import { AcceptLosses } from './AcceptLosses';
import { useJobCall } from './hooks';
import { secondsIn, wavesIn } from './rolloutPlan';
import { ScopeFields } from './ScopeFields';
import { numbered } from './wording';

interface Props {
  cluster: string;
  impact: Impact;
  onClose(): void;
}

/** The accepted losses and the reason, as both requests have them. */
function useConsent({ groups, rollback }: Impact) {
  const t = useT();
  const [accepted, setAccepted] = useState<string[]>([]);
  const [reason, setReason] = useState('');
  const failing = groups
    .filter(({ fatal }) => fatal)
    .reduce((sum, { count }) => sum + count, 0);
  return {
    destructive: accepted.length > 0,
    body: { acceptDestructive: accepted, reason: remarkOf(reason) },
    fields: (
      <>
        {failing > 0 && (
          <Notice severity="warning">
            {t('fleet.accept.halts', { count: failing })}
          </Notice>
        )}
        <AcceptLosses
          way={rollback ? 'rollback' : 'rollout'}
          groups={groups}
          accepted={accepted}
          onChange={setAccepted}
        />
        <RemarkField folded value={reason} onChange={setReason} />
      </>
    ),
  };
}

export function RolloutDialog(
  props: Props & { revision: RevisionInfo; fleet: OfferingFleet },
) {
  const { cluster, impact, revision, fleet, onClose } = props;
  const t = useT();
  const call = useJobCall(cluster);
  const consent = useConsent(impact);
  const [scope, setScope] = useState<RolloutScope>({});
  const [typed, setTyped] = useState({
    waves: '1, 25%, 100%',
    soak: '5',
    timeout: String(DEFAULT_TIMEOUT_SECONDS / 60),
  });
  const waves = wavesIn(typed.waves);
  const soakSeconds = secondsIn(typed.soak);
  const timeoutSeconds = secondsIn(typed.timeout) || undefined;

  const field = (key: keyof typeof typed, isRead: boolean, help?: string) => (
    <TextField
      fullWidth
      size="small"
      label={t(`fleet.start.${key}`)}
      value={typed[key]}
      error={!isRead}
      helperText={
        isRead
          ? help
          : t(`fleet.start.${key === 'waves' ? 'badWaves' : 'badMinutes'}`)
      }
      onChange={event => setTyped({ ...typed, [key]: event.target.value })}
    />
  );
  const plan = waves &&
    timeoutSeconds &&
    soakSeconds !== undefined && { waves, soakSeconds, timeoutSeconds };
  const start = plan
    ? () =>
        call.mutate(client =>
          client.startRollout({
            params: { cluster },
            body: {
              revision: revision.name,
              ...plan,
              ...scope,
              ...consent.body,
            },
          }),
        )
    : undefined;

  return (
    <FormDialog
      title={t('fleet.start.title', numbered(revision))}
      confirm={t('fleet.start.confirm')}
      destructive={consent.destructive}
      call={call}
      onConfirm={start}
      onClose={onClose}
    >
      <Note>{t('fleet.start.hint')}</Note>
      {field('waves', !!waves, t('fleet.start.wavesHelp'))}
      <Stack direction={{ sm: 'row' }} gap={2}>
        {field('timeout', !!timeoutSeconds)}
        {field('soak', soakSeconds !== undefined)}
      </Stack>
      <ScopeFields
        resources={fleet.resources.filter(
          ({ composition }) => composition === impact.composition,
        )}
        scope={scope}
        onChange={setScope}
      />
      {consent.fields}
    </FormDialog>
  );
}

export function RollbackDialog(props: Props & { rollout: string }) {
  const { cluster, impact, rollout: id, onClose } = props;
  const t = useT();
  const call = useJobCall(cluster);
  const { body, destructive, fields } = useConsent(impact);
  return (
    <FormDialog
      title={t('fleet.rollback.title')}
      confirm={t('fleet.rollback.confirm')}
      destructive={destructive}
      call={call}
      onConfirm={() =>
        call.mutate(client =>
          client.rollBackRollout({ params: { cluster, id }, body }),
        )
      }
      onClose={onClose}
    >
      <Note>{t('fleet.rollback.hint')}</Note>
      {fields}
    </FormDialog>
  );
}
