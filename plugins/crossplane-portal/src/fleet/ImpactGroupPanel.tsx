import {
  formatPath,
  namespacedName,
  type ImpactGroup,
  type ImpactResource,
  type PartEffect,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import OpenIcon from '@mui/icons-material/ExpandMore';
import ClosedIcon from '@mui/icons-material/KeyboardArrowRight';
import Box from '@mui/material/Box';
import Button from '@mui/material/Button';
import Stack from '@mui/material/Stack';
import Typography from '@mui/material/Typography';
import { useState } from 'react';
import { partIcons } from '../preview/PartList';
import { PreviewParts } from '../preview/PreviewParts';
import { usePaths } from '../routes/usePaths';
import { useT } from '../translation';
import { shortRef } from '../ui/entityRefs';
import { Note } from '../ui/Note';
import { Notice } from '../ui/Notice';
import { Panel } from '../ui/Panel';
import { Loaded } from '../ui/states';
import { TextLink } from '../ui/TextLink';
import { useFleetQuery, type JobAddress } from './hooks';
import { groupTitle } from './wording';

const FIRST_SHOWN = 5;
const MORE_SHOWN = 50;
const plainList = { m: 0, p: 0, listStyle: 'none' };

function Effect(part: PartEffect) {
  const { action, kind, resourceName, parent, fields } = part;
  const t = useT();
  const remarks = [
    ...fields.map(({ path }) => formatPath(path)),
    part.staysInCloud && t('fleet.impact.staysInCloud'),
    part.refused && t('fleet.impact.refused'),
  ].filter(Boolean);
  const role = parent ? `${parent}/${resourceName}` : resourceName;
  return (
    <Stack component="li" direction="row" gap={1} py={0.25}>
      {partIcons[action]}
      <Typography variant="body2">
        {`${t(`fleet.impact.part.${action}`)} ${kind} (${role})`}
        {remarks.length > 0 && `: ${remarks.join(', ')}`}
      </Typography>
    </Stack>
  );
}

function OwnPreview(props: { job: JobAddress; resource: ImpactResource }) {
  const { job, resource } = props;
  const { namespace, name } = resource;
  const t = useT();
  const paths = usePaths();
  const query = useFleetQuery(
    [job.cluster, job.id, namespace, name],
    (client, signal) =>
      client.getResourceImpact({ params: { ...job, namespace, name }, signal }),
    () => false,
  );
  return (
    <Stack gap={1.5} pl={{ sm: 3.5 }} pb={2} fontSize={14}>
      <Loaded query={query}>
        {({ preview }) => <PreviewParts preview={preview} isNew={false} />}
      </Loaded>
      <TextLink to={paths.resource(resource)}>
        {t('fleet.impact.openResource')}
      </TextLink>
    </Stack>
  );
}

function Member(props: { job: JobAddress; resource: ImpactResource }) {
  const { resource } = props;
  const t = useT();
  const [open, setOpen] = useState(false);
  return (
    <li>
      <Button
        size="small"
        aria-expanded={open}
        startIcon={open ? <OpenIcon /> : <ClosedIcon />}
        onClick={() => setOpen(!open)}
        sx={{ textTransform: 'none', textAlign: 'left' }}
      >
        {namespacedName(resource)}
        {resource.movesAtOnce && ` (${t('fleet.impact.movesAtOnce')})`}
      </Button>
      {open && <OwnPreview {...props} />}
    </li>
  );
}

/** Resources to which the same would happen. Each opens to its own preview. */
export function ImpactGroupPanel(props: {
  job: JobAddress;
  group: ImpactGroup;
}) {
  const { job, group } = props;
  const { destructive, error, reason, parts, owners, resources } = group;
  const t = useT();
  const [shown, setShown] = useState(FIRST_SHOWN);
  const hidden = Math.min(resources.length - shown, MORE_SHOWN);
  const withheld = group.count - resources.length;
  const teams = owners
    .map(({ owner, count }) => `${shortRef(owner)} (${count})`)
    .join(', ');
  return (
    <Panel
      title={groupTitle(group, t)}
      tone={destructive ? 'error' : undefined}
    >
      <Stack gap={1.5} sx={{ overflowWrap: 'anywhere' }}>
        {error && <Notice severity="error">{error}</Notice>}
        {reason && <Notice severity="warning">{reason}</Notice>}
        {parts.length > 0 && (
          <Box component="ul" sx={plainList}>
            {parts.map((part, i) => (
              <Effect key={i} {...part} />
            ))}
          </Box>
        )}
        {teams && <Note>{t('fleet.impact.teams', { teams })}</Note>}
        <Box component="ul" sx={plainList}>
          {resources.slice(0, shown).map(resource => (
            <Member key={resource.uid} job={job} resource={resource} />
          ))}
        </Box>
        {hidden > 0 && (
          <Button
            size="small"
            sx={{ alignSelf: 'flex-start' }}
            onClick={() => setShown(shown + MORE_SHOWN)}
          >
            {t('fleet.more', { number: String(hidden) })}
          </Button>
        )}
        {withheld > 0 && (
          <Note>{t('fleet.impact.withheld', { count: withheld })}</Note>
        )}
      </Stack>
    </Panel>
  );
}
