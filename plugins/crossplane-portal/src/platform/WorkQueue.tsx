import {
  namespacedName,
  resourceKey,
  type InventoryOverview,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import Divider from '@mui/material/Divider';
import Stack from '@mui/material/Stack';
import Typography from '@mui/material/Typography';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useChanges } from '../api/changeHooks';
import {
  useCaller,
  useIsPartial,
  useOfferings,
  usePortalClient,
} from '../api/hooks';
import { queryKeys } from '../api/queryKeys';
import { ChangeBadge } from '../changes/ChangeBadge';
import { changeTitle } from '../changes/wording';
import { usePaths } from '../routes/usePaths';
import { healthPillStyles } from '../status/badges';
import { useT } from '../translation';
import { Note } from '../ui/Note';
import { Notice } from '../ui/Notice';
import { Panel } from '../ui/Panel';
import { Pill } from '../ui/Pill';
import { TextLink } from '../ui/TextLink';

type Failures = InventoryOverview['failures'];

const NAMED_APPROVALS = 6;
/** The stream says nothing of rollouts. */
const REFRESH_MS = 30_000;

function Item(props: {
  badge: ReactNode;
  title: string;
  aside?: string;
  children: ReactNode;
}) {
  return (
    <Stack gap={0.75} sx={{ typography: 'body2', overflowWrap: 'anywhere' }}>
      <Stack direction="row" flexWrap="wrap" alignItems="center" gap="4px 12px">
        {props.badge}
        <Typography component="h4" fontWeight={700}>
          {props.title}
        </Typography>
        {props.aside && <Note>{props.aside}</Note>}
      </Stack>
      {props.children}
    </Stack>
  );
}

function Failure({ failure }: { failure: Failures[number] }) {
  const { key, title, actor, count, resources } = failure;
  const t = useT();
  const paths = usePaths();
  const client = usePortalClient();
  // Only a resource's own reply quotes messages, since only that can remove its passwords from them.
  const { data: example } = useQuery({
    queryKey: [...queryKeys.resource(resources[0]), 'failure', key],
    queryFn: ({ signal }) =>
      client.getResource({ params: resources[0], signal }),
  });
  return (
    <Item
      badge={
        <Pill {...healthPillStyles.failing}>
          {t('platform.overview.affected', { count })}
        </Pill>
      }
      title={title}
      aside={t(`platform.overview.actor.${actor}`)}
    >
      <span>{example?.mustAct === actor && example.cause?.message}</span>
      <Stack direction="row" flexWrap="wrap" columnGap={2}>
        {resources.map(resource => (
          <TextLink key={resourceKey(resource)} to={paths.resource(resource)}>
            {namespacedName(resource)}
          </TextLink>
        ))}
        {count > resources.length &&
          t('platform.overview.andMore', {
            number: String(count - resources.length),
          })}
      </Stack>
    </Item>
  );
}

function useHaltedRollouts() {
  const client = usePortalClient();
  const clusters = useCaller().data?.platformClusters ?? [];
  return useQuery({
    queryKey: [...queryKeys.fleet, 'halted', clusters],
    async queryFn({ signal }) {
      const lists = clusters.map(async cluster =>
        (await client.listRollouts({ params: { cluster }, signal })).items
          .filter(({ state }) => state === 'halted')
          .map(rollout => ({ ...rollout, cluster })),
      );
      return (await Promise.all(lists)).flat();
    },
    refetchInterval: REFRESH_MS,
    refetchOnWindowFocus: true,
  });
}

/** What waits for a person: failures by cause with the platform team's first, halted rollouts, and approvals. */
export function WorkQueue({ failures }: { failures: Failures }) {
  const t = useT();
  const paths = usePaths();
  const isPartial = useIsPartial();
  const offerings = useOfferings().data?.items;
  const halted = useHaltedRollouts();
  const approvals = useChanges({ awaitingMe: true, limit: NAMED_APPROVALS });
  const waiting = approvals.data?.items ?? [];
  const ours = ({ actor }: Failures[number]) => Number(actor === 'platform');

  return (
    <Panel title={t('platform.queue.title')}>
      <Stack gap={2} divider={<Divider />}>
        {[...failures]
          .sort((a, b) => ours(b) - ours(a))
          .map(failure => (
            <Failure key={failure.key} failure={failure} />
          ))}
        {!failures.length && (
          <Note>
            {t(
              `platform.overview.${isPartial ? 'noKnownFailures' : 'noFailures'}`,
            )}
          </Note>
        )}
        {halted.data?.map(rollout => (
          <Item
            key={rollout.id}
            badge={
              <Pill {...healthPillStyles.degraded}>
                {t('platform.queue.halted')}
              </Pill>
            }
            title={
              offerings?.find(
                ({ cluster, name }) =>
                  cluster === rollout.cluster && name === rollout.offering,
              )?.title ?? rollout.offering
            }
          >
            <span>{rollout.cause}</span>
            <TextLink to={paths.rollout(rollout, rollout.id)}>
              {t('platform.queue.openRollout')}
            </TextLink>
          </Item>
        ))}
        {waiting.length > 0 && (
          <Item
            badge={<ChangeBadge state="awaiting-approval" />}
            title={t('home.approvals')}
          >
            <Stack direction="row" flexWrap="wrap" columnGap={2}>
              {waiting.map(change => (
                <TextLink key={change.id} to={paths.change(change.id)}>
                  {changeTitle(change, t)}
                </TextLink>
              ))}
              {approvals.hasNextPage && (
                <TextLink to={paths.approvals()}>{t('home.seeAll')}</TextLink>
              )}
            </Stack>
          </Item>
        )}
        {halted.error && (
          <Notice severity="warning" onRetry={halted.refetch}>
            {t('platform.queue.rolloutsUnread')}
          </Notice>
        )}
        {approvals.error && (
          <Notice severity="warning" onRetry={approvals.refetch}>
            {t('platform.queue.approvalsUnread')}
          </Notice>
        )}
      </Stack>
    </Panel>
  );
}
