import type {
  ResourceDetail,
  ResourceSummary,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import Box from '@mui/material/Box';
import Paper from '@mui/material/Paper';
import { Explanation } from './Explanation';
import { StatusLine } from './StatusLine';

/** How a resource is doing, and why. It is there in every state, so that the page below it stays put while a resource comes up. */
export function StatusBand(props: {
  summary: ResourceSummary;
  detail?: ResourceDetail;
}) {
  const { summary, detail } = props;
  const { uid, health, mustAct } = summary;
  if (!uid) return null;
  const tone = mustAct && (health === 'failing' ? 'error' : 'warning');
  return (
    <Paper
      variant="outlined"
      sx={{
        display: 'flex',
        flexWrap: 'wrap',
        alignItems: tone ? 'flex-start' : 'center',
        gap: '8px 24px',
        px: 2.5,
        py: 1.5,
        mb: 2,
        borderRadius: 2,
        borderColor: tone && `${tone}.main`,
      }}
    >
      <Box minWidth={190}>
        <StatusLine resource={summary} />
      </Box>
      {detail?.uid && (
        <Box sx={{ flex: '1 1 280px', minWidth: 0 }}>
          <Explanation resource={detail} />
        </Box>
      )}
    </Paper>
  );
}
