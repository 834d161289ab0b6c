import type { Condition } from '@crossplane-portal/plugin-crossplane-portal-common';
import Box from '@mui/material/Box';
import Stack from '@mui/material/Stack';
import Typography from '@mui/material/Typography';
import { RelativeTime } from '../ui/RelativeTime';
import { useT } from '../translation';
import { ConditionBadge } from './badges';

export function Conditions({ conditions }: { conditions: Condition[] }) {
  const t = useT();
  if (!conditions.length) {
    return (
      <Typography variant="body2" color="text.secondary">
        {t('resources.conditions.none')}
      </Typography>
    );
  }
  return (
    <Stack component="ul" gap={1.5} sx={{ m: 0, p: 0, listStyle: 'none' }}>
      {conditions.map(
        ({ type, status, reason, message, lastTransitionTime }) => (
          <Box component="li" key={type} sx={{ overflowWrap: 'anywhere' }}>
            <Stack
              direction="row"
              flexWrap="wrap"
              alignItems="center"
              gap={1.5}
            >
              <ConditionBadge type={type} status={status} />
              <Typography variant="body2" flex="1 1 auto">
                {reason}
              </Typography>
              <Typography variant="body2" color="text.secondary">
                {lastTransitionTime && (
                  <RelativeTime time={lastTransitionTime} />
                )}
              </Typography>
            </Stack>
            {message && (
              <Typography variant="body2" color="text.secondary" mt={0.5}>
                {message}
              </Typography>
            )}
          </Box>
        ),
      )}
    </Stack>
  );
}
