import type { Retirable } from '@crossplane-portal/plugin-crossplane-portal-common';
import Button from '@mui/material/Button';
import Stack from '@mui/material/Stack';
import { useMutation } from '@tanstack/react-query';
import { useState } from 'react';
import { usePortalClient } from '../api/hooks';
import { useLiveUpdates } from '../api/live/hooks';
import { queryKeys } from '../api/queryKeys';
import { addressOf, useResource } from '../api/resourceHooks';
import { DeleteDialog } from '../lifecycle/DeleteDialog';
import type { ChangeOutcome } from '../lifecycle/OutcomeNotice';
import { PullRequestBadge } from '../status/badges';
import { useT } from '../translation';
import { useErrorText } from '../translation/useErrorText';
import { FormDialog } from '../ui/FormDialog';
import { Note } from '../ui/Note';
import { Notice } from '../ui/Notice';
import { RelativeTime } from '../ui/RelativeTime';
import { Loading } from '../ui/states';
import { timeText } from '../ui/timeText';

const SNOOZE_DAYS = 30;

export type Candidate = Retirable['items'][number];

function Deletion(props: {
  candidate: Candidate;
  onOutcome(outcome: ChangeOutcome): void;
  onClose(): void;
}) {
  const { candidate, ...dialog } = props;
  const t = useT();
  const { data, error } = useResource(candidate);
  const detail = data?.detail;
  // The row may be old, and stand for a namesake that has gone.
  if (detail?.uid === candidate.uid)
    return <DeleteDialog resource={detail} {...dialog} />;
  const failure = data?.refusal ?? error;
  return (
    <FormDialog
      title={t('lifecycle.delete.title', { name: candidate.name })}
      confirm={t('lifecycle.delete.confirm')}
      call={{ isPending: false, error: failure }}
      onClose={props.onClose}
    >
      {!failure &&
        (data ? <Note>{t('bulk.skipped.replaced')}</Note> : <Loading />)}
    </FormDialog>
  );
}

/** Asks a candidate's owners, sets it aside or deletes it, as far as the caller may. */
export function RetireActions(props: {
  candidate: Candidate;
  onDone(text: string): void;
}) {
  const { candidate, onDone } = props;
  const { uid, name, allowed, snoozedUntil, notifiedAt } = candidate;
  const t = useT();
  const errorText = useErrorText();
  const client = usePortalClient();
  const live = useLiveUpdates();
  const [deleting, setDeleting] = useState(false);
  const [outcome, setOutcome] = useState<ChangeOutcome>();
  const params = addressOf(candidate);
  const refresh = () => live.refresh([...queryKeys.platform, 'retirable']);
  const call = useMutation({
    mutationFn: (days?: number) =>
      days === undefined
        ? client.notifyOfRetirement({ params, body: { uid } })
        : client.snoozeRetirement({ params, body: { uid, days } }),
    onSuccess(_, days) {
      if (days !== undefined)
        onDone(
          t(`platform.retire.${days ? 'didSnooze' : 'didWake'}`, { name }),
        );
    },
    onSettled: refresh,
  });
  // Not `disabled`, which would drop the focus.
  const asking = (days?: number) => ({
    'aria-disabled': call.isPending,
    onClick: (event: { detail: number }) =>
      event.detail < 2 && !call.isPending && call.mutate(days),
  });

  return (
    <>
      <Stack
        role="group"
        aria-label={name}
        direction="row"
        flexWrap="wrap"
        ml={-0.5}
      >
        {allowed?.notify && (
          <>
            {!candidate.reasons.includes('owner-gone') && (
              <Button size="small" {...asking()}>
                {t('platform.retire.notify')}
              </Button>
            )}
            <Button size="small" {...asking(snoozedUntil ? 0 : SNOOZE_DAYS)}>
              {snoozedUntil
                ? t('platform.retire.wake')
                : t('platform.retire.snooze', { days: String(SNOOZE_DAYS) })}
            </Button>
          </>
        )}
        {allowed?.delete && (
          <Button size="small" onClick={() => setDeleting(true)}>
            {t('lifecycle.delete.open')}
          </Button>
        )}
      </Stack>
      <div role="status">
        {call.isPending && <Note>{t('bulk.sending')}</Note>}
        {notifiedAt && (
          <Note>
            {t('platform.retire.notified', {
              time: <RelativeTime time={notifiedAt} />,
            })}
          </Note>
        )}
        {snoozedUntil && (
          <Note>
            {t('platform.retire.snoozedUntil', {
              time: timeText(snoozedUntil),
            })}
          </Note>
        )}
        {outcome?.pullRequest && <PullRequestBadge {...outcome.pullRequest} />}
      </div>
      {call.error && <Notice severity="error">{errorText(call.error)}</Notice>}
      {deleting && (
        <Deletion
          candidate={candidate}
          onOutcome={result => {
            setOutcome(result);
            onDone(t('platform.retire.didDelete', { name }));
            refresh();
          }}
          onClose={() => setDeleting(false)}
        />
      )}
    </>
  );
}
