import type { Change } from '@crossplane-portal/plugin-crossplane-portal-common';
import Link from '@mui/material/Link';
import { usePaths } from '../routes/usePaths';
import { useT } from '../translation';
import { EntityLink } from '../ui/EntityLink';
import { Facts } from '../ui/Facts';
import { TextLink } from '../ui/TextLink';
import { timeText } from '../ui/timeText';
import { costText } from './costText';
import { Remark } from './Remark';
import { actorName, authorText } from './wording';

function Requester({ requestedBy }: { requestedBy: string }) {
  const t = useT();
  return requestedBy.startsWith('user:') ? (
    <EntityLink to={requestedBy} />
  ) : (
    <>{actorName(requestedBy, t)}</>
  );
}

/** Who asked for a change, when and why, and what it costs. */
export function ChangeFacts({ change }: { change: Change }) {
  const { requestedBy, reason, createdAt, updatedAt, lapsesAt, reverts } =
    change;
  const t = useT();
  const paths = usePaths();
  const ours = change.origin === 'portal';
  const url = change.pullRequest?.url ?? '';
  const [created, updated] = [createdAt, updatedAt].map(timeText);

  return (
    <Facts
      facts={[
        [
          t('changes.page.resource'),
          <TextLink to={paths.resource(change)}>{change.name}</TextLink>,
        ],
        ours
          ? [
              t('resources.field.requestedBy'),
              requestedBy && <Requester requestedBy={requestedBy} />,
            ]
          : [t('changes.page.made'), authorText(change, t)],
        [t(`changes.page.${ours ? 'requested' : 'recorded'}`), created],
        [t('changes.page.updated'), updated === created ? undefined : updated],
        [t('changes.page.lapses'), lapsesAt && timeText(lapsesAt)],
        [
          t('changes.page.reason'),
          reason ? (
            <Remark text={reason} />
          ) : (
            (ours && t('changes.page.noReason')) || undefined
          ),
        ],
        [t('cost.title'), costText(change, t)],
        [
          t('changes.page.pullRequest'),
          /^https?:\/\//i.test(url) ? (
            <Link href={url} target="_blank" rel="noopener noreferrer">
              {t('changes.page.openPullRequest')}
            </Link>
          ) : undefined,
        ],
        [
          t('changes.page.reverts'),
          reverts && (
            <TextLink to={paths.change(reverts)}>
              {t('changes.page.reverted')}
            </TextLink>
          ),
        ],
      ]}
    />
  );
}
