import type {
  ResourceDetail,
  ResourceSummary,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import TimerIcon from '@mui/icons-material/TimerOutlined';
import AlertTitle from '@mui/material/AlertTitle';
import Stack from '@mui/material/Stack';
import type { ReactNode } from 'react';
import { useHistory } from '../api/changeHooks';
import { ChangeLink } from '../changes/ChangeLink';
import { useT } from '../translation';
import { Notice } from '../ui/Notice';
import { spanText, timeText } from '../ui/timeText';
import { useNow } from '../ui/useNow';

/** Why an expired resource is still there, as far as its history says. */
function LatestAttempt(props: { resource: ResourceDetail; due: number }) {
  const { resource, due } = props;
  const t = useT();
  const { data, error, hasNextPage } = useHistory(resource, {
    uid: resource.uid,
  });
  if (error) return <div>{t('lifecycle.expiry.attemptUnknown')}</div>;
  if (!data) return null;
  const since = data.items.filter(
    ({ createdAt }) => Date.parse(createdAt) >= due,
  );
  const attempt = since.find(({ action }) => action === 'delete');
  if (!attempt) {
    const sawAll = !hasNextPage || since.length < data.items.length;
    return sawAll ? <div>{t('lifecycle.expiry.noAttempt')}</div> : null;
  }
  return (
    <>
      <div>
        {t('lifecycle.expiry.attempt', {
          state: t(`changes.state.${attempt.state}`),
        })}{' '}
        {attempt.note}
      </div>
      <ChangeLink id={attempt.id} />
    </>
  );
}

interface Props {
  summary: ResourceSummary;
  detail?: ResourceDetail;
  /** What the reader can do about it. */
  children?: ReactNode;
}

function Countdown(props: Props & { expiresAt: string }) {
  const { summary, detail, expiresAt } = props;
  const t = useT();
  const due = Date.parse(expiresAt);
  const left = due - useNow(1000);
  return (
    <Notice
      // As an alert, it would be read out at every tick.
      role="region"
      aria-label={t('lifecycle.expiry.label')}
      severity="warning"
      icon={<TimerIcon fontSize="inherit" />}
      sx={{ mb: 2 }}
    >
      <AlertTitle role="timer">
        {left > 0
          ? t('lifecycle.expiry.countdown', { span: spanText(left) })
          : t(`lifecycle.expiry.${summary.stale ? 'overdueStale' : 'overdue'}`)}
      </AlertTitle>
      <Stack gap={1} alignItems="flex-start">
        <div>
          {t('lifecycle.expiry.at', { time: timeText(expiresAt) })}{' '}
          {detail?.protected && t('lifecycle.expiry.protected')}
        </div>
        {left <= 0 && detail && <LatestAttempt resource={detail} due={due} />}
        {props.children}
      </Stack>
    </Notice>
  );
}

/** Counts down to the deletion of a resource that is set to be deleted on expiry. */
export function ExpiryNotice(props: Props) {
  const { uid, expiresAt, onExpiry, health, parent } = props.summary;
  // A part of another goes only with that.
  return uid && expiresAt && onExpiry && !parent && health !== 'deleting' ? (
    <Countdown {...props} expiresAt={expiresAt} />
  ) : null;
}
