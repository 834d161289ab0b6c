import Breadcrumbs from '@mui/material/Breadcrumbs';
import Tab from '@mui/material/Tab';
import { Link, useParams } from 'react-router-dom';
import { useCaller, useOfferingOf } from '../api/hooks';
import { usePaths } from '../routes/usePaths';
import { useT } from '../translation';
import { TabBar } from '../ui/TabBar';
import { TextLink } from '../ui/TextLink';

interface Crumb {
  to: string;
  label: string;
}

function useSections() {
  const t = useT();
  const paths = usePaths();
  return {
    '': { to: paths.home(), label: t('shell.home') },
    offerings: { to: paths.offerings(), label: t('shell.offerings') },
    resources: { to: paths.resources(), label: t('shell.resources') },
    approvals: { to: paths.approvals(), label: t('changes.inbox.title') },
    platform: { to: paths.platform(), label: t('platform.title') },
  };
}

function SectionTabs({ section }: { section: string }) {
  const t = useT();
  const isPlatformTeam = Boolean(useCaller().data?.platformClusters.length);
  const sections = Object.entries(useSections()).filter(
    ([name]) => name !== 'platform' || isPlatformTeam,
  );
  return (
    <TabBar
      variant="scrollable"
      scrollButtons={false}
      value={sections.some(([name]) => name === section) && section}
      aria-label={t('shell.title')}
      sx={{ mb: 2.5 }}
    >
      {sections.map(([name, { to, label }]) => (
        <Tab key={name} component={Link} to={to} value={name} label={label} />
      ))}
    </TabBar>
  );
}

/** The pages above this one, and this one. It goes by the address alone, so it is there while a page loads or fails. */
function useTrail([section, ...steps]: string[]): Crumb[] {
  const t = useT();
  const paths = usePaths();
  const sections = useSections();
  const [cluster, offering, ...rest] =
    section === 'platform' ? steps.slice(1) : steps;
  const address = { cluster, offering };
  const title = useOfferingOf(address)?.title ?? offering;
  const here = (label: string) => ({ to: '', label });

  if (section === 'offerings')
    return [
      sections.offerings,
      { to: paths.offering(address), label: title },
      ...(rest.length ? [] : [here(t('offerings.request'))]),
    ];
  if (section === 'resources') {
    const [namespace, name, edit] = rest;
    return [
      sections.resources,
      { to: paths.resource({ ...address, namespace, name }), label: name },
      ...(edit ? [here(t('lifecycle.edit'))] : []),
    ];
  }
  if (section === 'platform')
    return [
      sections.platform,
      {
        to: paths.platform('offerings', { cluster }),
        label: t('platform.pages.offerings'),
      },
      { to: paths.fleet(address), label: title },
      ...(rest.length
        ? [
            here(
              t(`shell.trail.${rest[0] === 'impacts' ? 'impact' : 'rollout'}`),
            ),
          ]
        : []),
    ];
  return [here(t('shell.trail.change'))];
}

function Trail({ steps }: { steps: string[] }) {
  const t = useT();
  const crumbs = [useSections()[''], ...useTrail(steps)];
  return (
    <Breadcrumbs
      aria-label={t('shell.trail.label')}
      separator="›"
      sx={{ py: 1.75, typography: 'body2', overflowWrap: 'anywhere' }}
    >
      {crumbs.map(({ to, label }, index) =>
        index < crumbs.length - 1 ? (
          <TextLink key={index} to={to}>
            {label}
          </TextLink>
        ) : (
          <span key={index} aria-current="page">
            {label}
          </span>
        ),
      )}
    </Breadcrumbs>
  );
}

/** How many steps the address of a page has that lies below each section. */
const STEPS_BELOW = new Map([
  ['offerings', 3],
  ['resources', 5],
  ['changes', 2],
  ['platform', 4],
]);

/** Tabs on a section's own page, and a breadcrumb on the pages below it, so that no page has two rows of tabs. */
export function Navigation() {
  const steps = (useParams()['*'] ?? '').split('/').filter(Boolean);
  const [section = ''] = steps;
  return steps.length >= (STEPS_BELOW.get(section) ?? Infinity) ? (
    <Trail steps={steps} />
  ) : (
    <SectionTabs section={section} />
  );
}
