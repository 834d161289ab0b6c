import {
  activityFilter,
  changeState,
  type ActivityFilter,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import Button from '@mui/material/Button';
import Stack from '@mui/material/Stack';
import { ActivityList, NoActivity } from '../activity/ActivityList';
import { TypeToggle } from '../activity/TypeToggle';
import { useFleetActivity } from '../api/changeHooks';
import { usePortalClient } from '../api/hooks';
import { BadFilter } from '../resourceList/BadFilter';
import { FilterBar } from '../resourceList/FilterBar';
import { Choice } from '../resourceList/filterInputs';
import { PLACE_FILTERS, PlaceChoices } from '../resourceList/Filters';
import { useUrlValues, type UrlValues } from '../resourceList/useUrlFilter';
import { useT } from '../translation';
import { ExportButton } from '../ui/ExportButton';
import { Note } from '../ui/Note';
import { Panel } from '../ui/Panel';

const NAMES = ['q', 'type', 'state', ...PLACE_FILTERS];
const SINGLE = ['q', 'type'];

function FleetActivity(props: {
  url: UrlValues;
  filter: ActivityFilter;
  onClear(): void;
}) {
  const { url, filter } = props;
  const t = useT();
  const client = usePortalClient();
  const query = useFleetActivity(filter);
  const narrowed = Object.keys(filter).length > 0;

  return (
    <Panel
      title={t('activity.title')}
      actions={
        <ExportButton
          label={t('activity.export')}
          fileName="activity.csv"
          content={() => client.exportActivity({ query: filter })}
        />
      }
    >
      <FilterBar url={url} names={['state', ...PLACE_FILTERS]}>
        <Choice
          url={url}
          name="state"
          label={t('activity.state')}
          options={changeState.options}
          labelOf={word => {
            const known = changeState.safeParse(word).data;
            return known ? t(`changes.state.${known}`) : word;
          }}
        />
        <PlaceChoices url={url} items={query.data?.items ?? []} />
      </FilterBar>
      <Stack
        direction="row"
        flexWrap="wrap"
        alignItems="center"
        gap={1.5}
        mb={1}
      >
        <TypeToggle
          value={[filter.type].flat()[0]}
          onChange={type => url.set({ type: type ? [type] : [] })}
        />
        {narrowed && (
          <Button onClick={props.onClear}>{t('resources.list.clear')}</Button>
        )}
        <Note>{t('activity.searchHint')}</Note>
      </Stack>
      <ActivityList
        placed
        query={query}
        empty={<NoActivity narrowed={narrowed} />}
      />
    </Panel>
  );
}

/** The activity of every resource, with its filter in the address under the names that the API uses. */
export function Activity() {
  const url = useUrlValues();
  const { data, error } = activityFilter.safeParse(url.read(NAMES, SINGLE));
  const clear = () =>
    url.set(Object.fromEntries(NAMES.map(name => [name, []])));
  return data ? (
    <FleetActivity url={url} filter={data} onClear={clear} />
  ) : (
    <BadFilter problem={error.issues[0]} onClear={clear} />
  );
}
