import type { ResourceDetail } from '@crossplane-portal/plugin-crossplane-portal-common';
import Box from '@mui/material/Box';
import Tab from '@mui/material/Tab';
import { useSearchParams } from 'react-router-dom';
import { ResourceActivity } from '../activity/ResourceActivity';
import { useClusters } from '../api/hooks';
import { EnvironmentsPanel } from '../environments/EnvironmentsPanel';
import { Panel } from '../ui/Panel';
import { TabBar } from '../ui/TabBar';
import { useT } from '../translation';
import { TreePanel } from '../tree/TreePanel';
import { Events } from './Events';
import { Manifest } from '../ui/Manifest';
import { ResourceOverview } from './ResourceOverview';

const TABS = [
  'overview',
  'activity',
  'environments',
  'tree',
  'events',
  'yaml',
] as const;

export function ResourceTabs({ resource }: { resource: ResourceDetail }) {
  const t = useT();
  const [search, setSearch] = useSearchParams();
  const hasEnvironments = useClusters().data?.some(one => one.environments);
  const tabs = TABS.filter(
    name => name !== 'environments' || resource.environment || hasEnvironments,
  );
  // During a teardown, what is left is what matters.
  const defaultTab = resource.health === 'deleting' ? 'tree' : 'overview';
  const tab = tabs.find(name => name === search.get('tab')) ?? defaultTab;

  return (
    <>
      <TabBar
        value={tab}
        variant="scrollable"
        aria-label={t('resources.page.sections')}
        onChange={(_, next: string) =>
          setSearch({ tab: next }, { replace: true })
        }
        sx={{ mb: 2 }}
      >
        {tabs.map(name => (
          <Tab key={name} value={name} label={t(`resources.page.${name}`)} />
        ))}
      </TabBar>
      <Box role="tabpanel" aria-label={t(`resources.page.${tab}`)}>
        {tab === 'overview' && (
          <ResourceOverview summary={resource} detail={resource} />
        )}
        {tab === 'activity' && <ResourceActivity resource={resource} />}
        {tab === 'environments' && <EnvironmentsPanel resource={resource} />}
        {tab === 'tree' && <TreePanel resource={resource} />}
        {tab === 'events' && <Events resource={resource} />}
        {tab === 'yaml' && (
          <Panel title={t('resources.page.yaml')}>
            <Manifest manifest={resource.manifest} />
          </Panel>
        )}
      </Box>
    </>
  );
}
