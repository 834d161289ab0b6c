import type { OfferingSummary } from '@crossplane-portal/plugin-crossplane-portal-common';
import Box from '@mui/material/Box';
import Button from '@mui/material/Button';
import Chip from '@mui/material/Chip';
import MuiLink from '@mui/material/Link';
import Paper from '@mui/material/Paper';
import Stack from '@mui/material/Stack';
import Typography from '@mui/material/Typography';
import { memo } from 'react';
import { Link } from 'react-router-dom';
import { useT } from '../translation';
import { coveringLink, linkedCard } from '../ui/cards';
import { shortRef } from '../ui/entityRefs';
import { Markdown } from '../ui/Markdown';
import { Note } from '../ui/Note';
import { Notice } from '../ui/Notice';
import { OfferingIcon } from '../ui/OfferingIcon';
import { OfferingOwner } from '../ui/OfferingLinks';
import { DefaultCost } from './DefaultCost';

const threeLines = {
  display: '-webkit-box',
  WebkitBoxOrient: 'vertical',
  WebkitLineClamp: 3,
  overflow: 'hidden',
} as const;

/** A click anywhere on it leads to the offering's form or, for someone who cannot request it, to its page. */
export const OfferingCard = memo(
  (props: {
    offering: OfferingSummary;
    requestPath: string;
    pagePath: string;
    /** Given where there is more than one cluster. */
    clusterTitle?: string;
  }) => {
    const { offering } = props;
    const { title, problem, draft, audience } = offering;
    const t = useT();
    const version = offering.versions.find(v => v.name === offering.version);
    const isOpen = !problem && offering.canCreate;
    const tags = [
      draft && t('offerings.draft'),
      !!audience?.length &&
        t('offerings.audience', { groups: audience.map(shortRef).join(', ') }),
      props.clusterTitle,
      !offering.namespaced && t('offerings.clusterScoped'),
      version?.deprecated && t('offerings.deprecated'),
    ].filter((tag): tag is string => !!tag);

    return (
      <Paper
        component="article"
        variant="outlined"
        aria-label={title}
        sx={{
          ...linkedCard,
          p: 2.5,
          display: 'flex',
          flexDirection: 'column',
          gap: 1.5,
        }}
      >
        <Stack direction="row" alignItems="center" gap={1.5}>
          <OfferingIcon icon={offering.icon} kind={offering.kind} />
          <Box minWidth={0}>
            <Typography component="h3" fontWeight={700} lineHeight={1.3}>
              <MuiLink
                {...coveringLink}
                component={Link}
                to={isOpen ? props.requestPath : props.pagePath}
                aria-label={
                  isOpen ? t('offerings.requestNamed', { title }) : undefined
                }
              >
                {title}
              </MuiLink>
            </Typography>
            <DefaultCost offering={offering} />
          </Box>
        </Stack>
        {offering.description && (
          <Typography component="div" variant="body2" sx={threeLines}>
            <Markdown text={offering.description} />
          </Typography>
        )}
        {problem && (
          <Notice severity="warning" role="note">
            {problem}
          </Notice>
        )}
        {!problem && !isOpen && <Note>{t('offerings.notAllowed')}</Note>}
        {tags.length > 0 && (
          <Stack direction="row" flexWrap="wrap" gap={0.5}>
            {tags.map((tag, index) => (
              <Chip key={index} size="small" label={tag} sx={{ m: 0 }} />
            ))}
          </Stack>
        )}
        <Stack direction="row" alignItems="baseline" gap={1} mt="auto">
          <Box flex={1} minWidth={0}>
            <OfferingOwner offering={{ ...offering, contact: undefined }} />
          </Box>
          <Button
            size="small"
            component={Link}
            to={props.pagePath}
            aria-label={t('offerings.aboutNamed', { title })}
          >
            {t('offerings.about')}
          </Button>
        </Stack>
      </Paper>
    );
  },
);
