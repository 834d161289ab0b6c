import type { OfferingDetail } from '@crossplane-portal/plugin-crossplane-portal-common';
import OpenInNewIcon from '@mui/icons-material/OpenInNew';
import Box from '@mui/material/Box';
import Button from '@mui/material/Button';
import Divider from '@mui/material/Divider';
import Stack from '@mui/material/Stack';
import Typography from '@mui/material/Typography';
import { useQuery } from '@tanstack/react-query';
import { Link, useParams, useSearchParams } from 'react-router-dom';
import { useClusterTitle, useOfferingOf, usePortalClient } from '../api/hooks';
import { offeringQuery } from '../api/offeringQuery';
import { usePaths } from '../routes/usePaths';
import { Settings } from '../settings/Settings';
import { useT } from '../translation';
import { Columns } from '../ui/Columns';
import { Markdown } from '../ui/Markdown';
import { Note } from '../ui/Note';
import { Notice } from '../ui/Notice';
import { OfferingIcon } from '../ui/OfferingIcon';
import { DocsButton, OfferingOwner } from '../ui/OfferingLinks';
import { PageHeading } from '../ui/PageHeading';
import { Panel } from '../ui/Panel';
import { Loaded } from '../ui/states';
import { TextLink } from '../ui/TextLink';
import { DefaultCost } from './DefaultCost';

function Presets({ offering }: { offering: OfferingDetail }) {
  const t = useT();
  return offering.presets ? (
    <Panel title={t('form.presets.title')}>
      <Stack gap={1.5} divider={<Divider />}>
        {offering.presets.map(({ name, title, description, spec }) => (
          <Stack key={name} gap={1} typography="body2">
            <div>
              <Typography component="h4" variant="body2" fontWeight={700}>
                {title}
              </Typography>
              {description && <Markdown text={description} />}
            </div>
            <Settings spec={spec} schema={offering.schema} />
          </Stack>
        ))}
      </Stack>
    </Panel>
  ) : null;
}

function Offering({ offering }: { offering: OfferingDetail }) {
  const { cluster, name, title, description, guide, problem } = offering;
  const address = { cluster, offering: name };
  const t = useT();
  const paths = usePaths();
  const [search] = useSearchParams();
  const clusterTitle = useClusterTitle();
  const listed = useOfferingOf(address);
  return (
    <>
      <PageHeading
        title={title}
        icon={<OfferingIcon icon={offering.icon} kind={offering.kind} />}
        subtitle={description && <Markdown text={description} />}
        actions={
          <>
            <DocsButton offering={offering} endIcon={<OpenInNewIcon />}>
              {t('form.docs')}
            </DocsButton>
            {!problem && offering.canCreate && (
              <Button
                variant="contained"
                component={Link}
                to={paths.request(address, {
                  component: search.getAll('component'),
                })}
              >
                {t('offerings.request')}
              </Button>
            )}
          </>
        }
      />
      {(problem || !offering.canCreate) && (
        <Notice severity={problem ? 'warning' : 'info'} sx={{ mb: 2 }}>
          {problem ?? t('form.notice.noNamespace')}
        </Notice>
      )}
      <Columns aside>
        <Panel title={t('offerings.guide')}>
          {guide ? (
            <Box sx={{ typography: 'body2', overflowWrap: 'anywhere' }}>
              <Markdown text={guide} headings />
            </Box>
          ) : (
            <Note>{t('offerings.noGuide')}</Note>
          )}
        </Panel>
        <Stack gap={2}>
          <Panel title={t('resources.page.details')}>
            <Stack gap={1} alignItems="flex-start" typography="body2">
              {listed && <DefaultCost offering={listed} />}
              <OfferingOwner offering={offering} />
              <Note>
                {t('offerings.runsOn', { cluster: clusterTitle(cluster) })}
              </Note>
              <TextLink to={paths.resources({ ...address, mine: 'true' })}>
                {t('offerings.yours')}
              </TextLink>
            </Stack>
          </Panel>
          <Presets offering={offering} />
        </Stack>
      </Columns>
    </>
  );
}

/** What an offering is, with its author's guide. */
export function OfferingPage() {
  const { cluster = '', offering = '' } = useParams();
  const query = useQuery(
    offeringQuery(usePortalClient(), { cluster, offering }),
  );
  return (
    <Loaded query={query} page>
      {detail => <Offering offering={detail} />}
    </Loaded>
  );
}
