import type { OfferingSummary } from '@crossplane-portal/plugin-crossplane-portal-common';
import Alert from '@mui/material/Alert';
import Box from '@mui/material/Box';
import Button from '@mui/material/Button';
import Chip from '@mui/material/Chip';
import Paper from '@mui/material/Paper';
import Stack from '@mui/material/Stack';
import Typography from '@mui/material/Typography';
import { memo } from 'react';
import { Link } from 'react-router-dom';
import { useT } from '../translation';
import { shortRef } from '../ui/entityRefs';
import { Markdown } from '../ui/Markdown';
import { DocsButton, OfferingOwner } from '../ui/OfferingLinks';
import { OfferingIcon } from './OfferingIcon';

const threeLines = {
  display: '-webkit-box',
  WebkitBoxOrient: 'vertical',
  WebkitLineClamp: 3,
  overflow: 'hidden',
} as const;

export const OfferingCard = memo(
  (props: {
    offering: OfferingSummary;
    requestPath: string;
    /** Given where there is more than one cluster. */
    clusterTitle?: string;
  }) => {
    const { offering } = props;
    const { title, problem, draft, audience } = offering;
    const t = useT();
    const version = offering.versions.find(v => v.name === offering.version);
    const tags = [
      draft && t('offerings.draft'),
      !!audience?.length &&
        t('offerings.audience', { groups: audience.map(shortRef).join(', ') }),
      props.clusterTitle,
      offering.category,
      !offering.namespaced && t('offerings.clusterScoped'),
      version?.deprecated && t('offerings.deprecated'),
    ].filter((tag): tag is string => !!tag);

    return (
      <Paper
        component="article"
        variant="outlined"
        aria-label={title}
        sx={{
          p: 2.5,
          borderRadius: 2,
          display: 'flex',
          flexDirection: 'column',
          gap: 1.5,
          overflowWrap: 'anywhere',
        }}
      >
        <Stack direction="row" alignItems="center" gap={1.5}>
          <OfferingIcon icon={offering.icon} kind={offering.kind} />
          <Box minWidth={0}>
            <Typography component="h3" fontWeight={700} lineHeight={1.3}>
              {title}
            </Typography>
            <Typography variant="caption" color="text.secondary">
              {offering.kind} · {offering.group}
            </Typography>
          </Box>
        </Stack>
        {offering.description && (
          <Typography component="div" variant="body2" sx={threeLines}>
            <Markdown text={offering.description} />
          </Typography>
        )}
        <OfferingOwner offering={offering} />
        {problem && (
          <Alert severity="warning" role="note">
            {problem}
          </Alert>
        )}
        <Stack
          direction="row"
          flexWrap="wrap"
          gap={0.5}
          flex={1}
          alignContent="flex-end"
        >
          {tags.map((tag, index) => (
            <Chip key={index} size="small" label={tag} sx={{ m: 0 }} />
          ))}
        </Stack>
        <Stack direction="row" alignItems="center" gap={1} minHeight={31}>
          {!problem && offering.canCreate && (
            <Button
              component={Link}
              to={props.requestPath}
              size="small"
              variant="contained"
              disableElevation
              aria-label={t('offerings.requestNamed', { title })}
            >
              {t('offerings.request')}
            </Button>
          )}
          {!problem && !offering.canCreate && (
            <Typography variant="body2" color="text.secondary">
              {t('offerings.notAllowed')}
            </Typography>
          )}
          <DocsButton
            offering={offering}
            size="small"
            aria-label={t('offerings.docsNamed', { title })}
          >
            {t('offerings.docs')}
          </DocsButton>
        </Stack>
      </Paper>
    );
  },
);
