import type { ResourceFilter } from '@crossplane-portal/plugin-crossplane-portal-common';
import Stack from '@mui/material/Stack';
import Typography from '@mui/material/Typography';
import { useEffect, useRef } from 'react';
import { useLiveUpdates } from '../api/live/hooks';
import { queryKeys } from '../api/queryKeys';
import { ExportCosts } from '../cost/ExportCosts';
import { useCosts, useTotalText } from '../cost/totals';
import { useT } from '../translation';

/** The total of a list. It is read again when the list's `size` changes, and is not shown where nothing has a price. */
export function ListCost({
  filter,
  size,
  always,
}: {
  filter: ResourceFilter;
  size: number;
  /** Also where nothing has a price. */
  always?: boolean;
}) {
  const t = useT();
  const live = useLiveUpdates();
  const totalText = useTotalText();
  const { data, error } = useCosts(filter);
  const summed = useRef(size);
  useEffect(() => {
    if (summed.current !== size) live.refresh(queryKeys.costs);
    summed.current = size;
  }, [live, size]);

  if (!error && !data?.priced && !(always && data)) return null;
  return (
    <Stack
      direction="row"
      flexWrap="wrap"
      alignItems="center"
      columnGap={2}
      mt={1}
    >
      <Typography
        variant="body2"
        color="text.secondary"
        title={data?.gaps.map(({ problem }) => problem).join('\n')}
      >
        {data && !error ? totalText(data) : t('cost.failed')}
      </Typography>
      {!error && <ExportCosts filter={filter} />}
    </Stack>
  );
}
