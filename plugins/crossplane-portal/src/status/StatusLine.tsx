import type { ResourceSummary } from '@crossplane-portal/plugin-crossplane-portal-common';
import Stack from '@mui/material/Stack';
import Typography from '@mui/material/Typography';
import { Fragment } from 'react';
import { useT } from '../translation';
import { HealthBadges } from './badges';

/** A resource's one status, with Crossplane's two conditions under it. A screen reader announces each change. */
export function StatusLine({ resource }: { resource: ResourceSummary }) {
  const t = useT();
  const conditions = [
    { type: t('resources.field.ready'), status: resource.ready },
    { type: t('resources.field.synced'), status: resource.synced },
  ];
  return (
    <Stack role="status" aria-label={t('resources.field.health')} gap={0.5}>
      <Stack direction="row" flexWrap="wrap" gap={1}>
        <HealthBadges resource={resource} />
      </Stack>
      {resource.uid && (
        <Typography variant="caption" color="text.secondary" pl={0.5}>
          {conditions.map((condition, index) => (
            <Fragment key={index}>
              {index > 0 && ' · '}
              <span>{t('resources.condition', condition)}</span>
            </Fragment>
          ))}
        </Typography>
      )}
    </Stack>
  );
}
