import type { ResourceDetail } from '@crossplane-portal/plugin-crossplane-portal-common';
import Box from '@mui/material/Box';
import Tab from '@mui/material/Tab';
import { ResourceActivity } from '../activity/ResourceActivity';
import { useClusters } from '../api/hooks';
import { EnvironmentsPanel } from '../environments/EnvironmentsPanel';
import { useT } from '../translation';
import { TreePanel } from '../tree/TreePanel';
import { TabBar } from '../ui/TabBar';
import { useUrlChoice } from '../ui/useUrlChoice';
import { Events } from './Events';
import { KubernetesView } from './KubernetesView';
import { ResourceOverview } from './ResourceOverview';

/** By the names that they have in the address. */
const TABS = {
  overview: 'overview',
  activity: 'activity',
  environments: 'environments',
  tree: 'parts',
  events: 'events',
  yaml: 'kubernetes',
} as const;
const NAMES = Object.keys(TABS) as (keyof typeof TABS)[];

export function ResourceTabs({ resource }: { resource: ResourceDetail }) {
  const t = useT();
  const hasEnvironments = useClusters().data?.some(one => one.environments);
  const tabs = NAMES.filter(
    name => name !== 'environments' || resource.environment || hasEnvironments,
  );
  // During a teardown, what is left is what matters.
  const [tab, setTab] = useUrlChoice(
    'tab',
    tabs,
    resource.health === 'deleting' ? 'tree' : 'overview',
  );
  const titleOf = (name: typeof tab) => t(`resources.page.${TABS[name]}`);

  return (
    <>
      <TabBar
        value={tab}
        variant="scrollable"
        allowScrollButtonsMobile
        aria-label={t('resources.page.sections')}
        onChange={(_, next: typeof tab) => setTab(next)}
        sx={{ mb: 2 }}
      >
        {tabs.map(name => (
          <Tab key={name} value={name} label={titleOf(name)} />
        ))}
      </TabBar>
      <Box role="tabpanel" aria-label={titleOf(tab)}>
        {tab === 'overview' && (
          <ResourceOverview summary={resource} detail={resource} />
        )}
        {tab === 'activity' && <ResourceActivity resource={resource} />}
        {tab === 'environments' && <EnvironmentsPanel resource={resource} />}
        {tab === 'tree' && <TreePanel resource={resource} />}
        {tab === 'events' && <Events resource={resource} />}
        {tab === 'yaml' && <KubernetesView resource={resource} />}
      </Box>
    </>
  );
}
