import Box from '@mui/material/Box';
import Button from '@mui/material/Button';
import { Link } from 'react-router-dom';
import { StatusBadges } from '../status/badges';
import { columnFacts } from '../resourcePage/ResourceFacts';
import { ResourceNotices } from '../status/ResourceNotices';
import { RelativeTime } from '../ui/RelativeTime';
import { Facts } from '../ui/Facts';
import { ClusterNotices } from '../status/ClusterNotices';
import { Panel } from '../ui/Panel';
import { usePaths } from '../routes/usePaths';
import { useT } from '../translation';
import { ResourceCard } from './ResourceCard';

export function StatusCard() {
  const t = useT();
  const paths = usePaths();
  return (
    <ResourceCard title={t('entity.status')}>
      {view => (
        <Panel
          title={t('entity.status')}
          actions={
            view.detail && (
              <Button
                size="small"
                component={Link}
                to={paths.resource(view.summary)}
              >
                {t('entity.manage')}
              </Button>
            )
          }
        >
          <ClusterNotices cluster={view.summary.cluster} />
          <Box mb={2}>
            <StatusBadges resource={view.summary} />
          </Box>
          <ResourceNotices {...view} />
          <Facts
            facts={[
              [t('resources.field.cluster'), view.summary.cluster],
              [
                t('resources.field.created'),
                <RelativeTime time={view.summary.createdAt} />,
              ],
              ...columnFacts(view.detail),
            ]}
          />
        </Panel>
      )}
    </ResourceCard>
  );
}
