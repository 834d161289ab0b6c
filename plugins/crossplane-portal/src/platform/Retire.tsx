import {
  offeringTitleOf,
  namespacedName,
  retirementReason,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import Chip from '@mui/material/Chip';
import Stack from '@mui/material/Stack';
import Typography from '@mui/material/Typography';
import { useQuery } from '@tanstack/react-query';
import { useRef, useState } from 'react';
import { useClusterTitle, usePortalClient } from '../api/hooks';
import { queryKeys } from '../api/queryKeys';
import { useUrlValues } from '../resourceList/useUrlFilter';
import { usePaths } from '../routes/usePaths';
import { useT } from '../translation';
import { shortRef } from '../ui/entityRefs';
import { ExportButton } from '../ui/ExportButton';
import { Note } from '../ui/Note';
import { RelativeTime } from '../ui/RelativeTime';
import { Loaded } from '../ui/states';
import { TextLink } from '../ui/TextLink';
import { useUrlChoice } from '../ui/useUrlChoice';
import { EnvironmentFilter } from './EnvironmentFilter';
import { RetireActions, type Candidate } from './RetireActions';
import { TablePanel } from './TablePanel';

const VIEWS = ['all', ...retirementReason.options, 'snoozed'] as const;

/** A snoozed candidate is in that view alone. */
const isIn =
  (view: (typeof VIEWS)[number]) =>
  ({ reasons, snoozedUntil }: Candidate) =>
    view === 'snoozed'
      ? !!snoozedUntil
      : !snoozedUntil && (view === 'all' || reasons.includes(view));

export function Retire() {
  const t = useT();
  const paths = usePaths();
  const client = usePortalClient();
  const clusterTitle = useClusterTitle();
  const [chosen, setChosen] = useUrlChoice('show', VIEWS);
  // A row that is acted on may leave the view, and with it the focus and its own status.
  const [said, say] = useState('');
  const status = useRef<HTMLElement>(null);
  function onDone(text: string) {
    say(text);
    // After a dialog has given the focus back.
    requestAnimationFrame(() => status.current?.focus());
  }
  const url = useUrlValues();
  const environments = url.values('environment');
  const query = useQuery({
    queryKey: [...queryKeys.platform, 'retirable'],
    queryFn: ({ signal }) => client.listRetirable({ signal }),
    select: ({ items, gaps }) => ({
      gaps,
      items: items.filter(
        ({ environment = '' }) =>
          !environments.length || environments.includes(environment),
      ),
    }),
  });

  return (
    <Loaded query={query}>
      {({ items, gaps }) => (
        <TablePanel
          title={t('platform.retire.title')}
          gaps={gaps}
          keyOf={({ uid }) => uid}
          none={t(
            `platform.empty.${items.length || environments.length ? 'candidatesHere' : 'candidates'}`,
          )}
          items={items
            .filter(isIn(chosen))
            .sort((a, b) => b.reasons.length - a.reasons.length)}
          actions={
            <ExportButton
              label={t('platform.retire.export')}
              fileName="inventory.csv"
              content={() => client.exportInventory()}
            />
          }
          columns={{
            [t('platform.name')]: item => (
              <>
                <TextLink to={paths.resource(item)}>
                  {namespacedName(item)}
                </TextLink>
                <Note>
                  {[
                    offeringTitleOf(item),
                    item.environment,
                    clusterTitle(item.cluster),
                  ]
                    .filter(Boolean)
                    .join(' · ')}
                </Note>
              </>
            ),
            [t('platform.retire.owner')]: ({ owner }) => shortRef(owner),
            [t('platform.retire.created')]: ({ createdAt }) => (
              <RelativeTime time={createdAt} />
            ),
            [t('platform.retire.why')]: ({ reasons }) =>
              reasons.map(reason => (
                <div key={reason}>{t(`platform.retire.reason.${reason}`)}</div>
              )),
            [t('lifecycle.actions')]: item => (
              <RetireActions candidate={item} onDone={onDone} />
            ),
          }}
        >
          <Typography variant="body2" color="text.secondary">
            {t('platform.retire.hint')}
          </Typography>
          <Typography
            ref={status}
            role="status"
            tabIndex={-1}
            variant="body2"
            sx={{ outline: 'none', '&:empty': { position: 'absolute' } }}
          >
            {said}
          </Typography>
          <EnvironmentFilter />
          <Stack direction="row" flexWrap="wrap" gap={1}>
            {VIEWS.filter(
              view =>
                view === 'all' || view === chosen || items.some(isIn(view)),
            ).map(view => (
              <Chip
                key={view}
                label={`${view === 'all' || view === 'snoozed' ? t(`platform.retire.${view}`) : t(`platform.retire.reason.${view}`)} (${items.filter(isIn(view)).length})`}
                variant="outlined"
                color={view === chosen ? 'primary' : 'default'}
                aria-pressed={view === chosen}
                onClick={() => setChosen(view === chosen ? 'all' : view)}
                sx={{ m: 0 }}
              />
            ))}
          </Stack>
        </TablePanel>
      )}
    </Loaded>
  );
}
