import {
  offeringTitleOf,
  resourceKey,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import Box from '@mui/material/Box';
import Button from '@mui/material/Button';
import Stack from '@mui/material/Stack';
import { Link } from 'react-router-dom';
import { useIsPartial } from '../api/hooks';
import { useResourceList } from '../api/resourceHooks';
import { ListCost } from '../resourceList/ListCost';
import { usePaths } from '../routes/usePaths';
import { HealthBadges, PullRequestBadge } from '../status/badges';
import { useT } from '../translation';
import { Panel } from '../ui/Panel';
import { Empty, Loaded } from '../ui/states';
import { ResourceRow } from './rows';

const SHOWN = 10;
const FILTER = { mine: true };

/** The first of the resources that the reader's teams own, and what all of them cost. */
export function TeamResources({ title }: { title: string }) {
  const t = useT();
  const paths = usePaths();
  const query = useResourceList(FILTER);
  const isPartial = useIsPartial();
  const page = query.data?.pages[0];
  return (
    <Panel
      title={title}
      actions={
        !!page?.totalItems && (
          <Button
            size="small"
            component={Link}
            to={paths.resources({ mine: 'true' })}
          >
            {t('resources.list.count', { count: page.totalItems })}
          </Button>
        )
      }
    >
      <Loaded query={query}>
        {({ pages: [{ items, totalItems }] }) =>
          totalItems ? (
            <>
              <Box minHeight={40} mt={-2} display="flow-root">
                <ListCost filter={FILTER} size={totalItems} />
              </Box>
              <Box component="ul" sx={{ m: 0, p: 0 }}>
                {items.slice(0, SHOWN).map(resource => (
                  <ResourceRow
                    key={resourceKey(resource)}
                    resource={resource}
                    note={[offeringTitleOf(resource), resource.environment]
                      .filter(Boolean)
                      .join(' · ')}
                  >
                    <Stack alignItems="flex-end" gap={0.5}>
                      <HealthBadges resource={resource} />
                      {!resource.uid && resource.pullRequest && (
                        <PullRequestBadge {...resource.pullRequest} />
                      )}
                    </Stack>
                  </ResourceRow>
                ))}
              </Box>
            </>
          ) : (
            <Empty
              title={t(`resources.list.${isPartial ? 'noneKnown' : 'none'}`)}
              description={t('resources.list.noneOwnedHint')}
            />
          )
        }
      </Loaded>
    </Panel>
  );
}
