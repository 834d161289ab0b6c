import type { ResourceFilter } from '@crossplane-portal/plugin-crossplane-portal-common';
import Button from '@mui/material/Button';
import { useCaller, useIsPartial } from '../api/hooks';
import { useResourceList } from '../api/resourceHooks';
import { OfferingNotices } from '../status/OfferingNotices';
import { useT } from '../translation';
import { Notice } from '../ui/Notice';
import { PageHeading } from '../ui/PageHeading';
import { Empty, Loaded } from '../ui/states';
import { timeText } from '../ui/timeText';
import { ViewToggle } from '../ui/ViewToggle';
import { BadFilter } from './BadFilter';
import { Filters } from './Filters';
import { RequestButton } from './RequestButton';
import { ResourceList } from './ResourceList';
import { useUrlFilter, type UrlFilter } from './useUrlFilter';

function Resources(props: {
  url: UrlFilter;
  filter: ResourceFilter;
  mine: boolean;
}) {
  const { url, filter, mine } = props;
  const t = useT();
  const asked = { ...filter, mine: mine || undefined };
  const query = useResourceList(asked);
  const isPartial = useIsPartial();
  const none = isPartial ? 'noneKnown' : 'none';
  const setMine = (value: boolean) => url.set({ mine: [String(value)] });

  return (
    <>
      <PageHeading
        title={t('shell.resources')}
        actions={
          <>
            {url.narrowed && (
              <Button onClick={url.clear}>{t('resources.list.clear')}</Button>
            )}
            <ViewToggle
              label={t('resources.list.whose')}
              views={['mine', 'all'] as const}
              labelOf={whose => t(`resources.list.${whose}`)}
              value={mine ? 'mine' : 'all'}
              onChange={whose => setMine(whose === 'mine')}
            />
            <RequestButton />
          </>
        }
      />
      <Filters
        url={url}
        items={query.data?.pages.flatMap(page => page.items) ?? []}
      />
      <OfferingNotices names={[filter.offering ?? []].flat()} />
      {(filter.mustAct || filter.expiresBefore) && (
        <Notice severity="info" sx={{ mb: 1.5 }}>
          {filter.mustAct && t('resources.list.onlyTroubled')}{' '}
          {filter.expiresBefore &&
            t('resources.list.onlyExpiring', {
              time: timeText(filter.expiresBefore),
            })}
        </Notice>
      )}
      <ResourceList
        query={query}
        filter={asked}
        withOwner={!mine}
        empty={
          <Empty
            title={t(`resources.list.${url.narrowed ? 'noMatch' : none}`)}
            description={
              url.narrowed
                ? undefined
                : t(`resources.list.${mine ? 'noneOwnedHint' : 'noneHint'}`)
            }
            action={
              mine && (
                <Button onClick={() => setMine(false)}>
                  {t('resources.list.showAll')}
                </Button>
              )
            }
          />
        }
      />
    </>
  );
}

export function ResourcesPage() {
  const url = useUrlFilter();
  const caller = useCaller();
  const { filter, problem } = url;

  if (!filter) return <BadFilter problem={problem} onClear={url.clear} />;
  return (
    <Loaded query={caller} page>
      {({ platformClusters }) => (
        // The platform team looks after everything, so it starts with everything.
        <Resources
          url={url}
          filter={filter}
          mine={filter.mine ?? !platformClusters.length}
        />
      )}
    </Loaded>
  );
}
