import type { Change } from '@crossplane-portal/plugin-crossplane-portal-common';
import Paper from '@mui/material/Paper';
import Stack from '@mui/material/Stack';
import Typography from '@mui/material/Typography';
import { Approvals, Decisions } from '../changes/Approvals';
import { ChangeFacts } from '../changes/ChangeFacts';
import { ApproverButtons, type Verdict } from '../changes/DecisionDialog';
import { RecordedPreview } from '../changes/RecordedPreview';
import { changeTitle, placeText } from '../changes/wording';
import { usePaths } from '../routes/usePaths';
import { ChangeDiff } from '../settings/ChangeDiff';
import { useT } from '../translation';
import { Columns } from '../ui/Columns';
import { Note } from '../ui/Note';
import { TextLink } from '../ui/TextLink';
import { Warnings } from '../ui/Warnings';

/** All that an approver needs for a decision, with nothing cut short. */
export function AwaitingCard(props: {
  change: Change;
  onChoose(verdict: Verdict): void;
}) {
  const { change } = props;
  const t = useT();
  const paths = usePaths();
  const title = changeTitle(change, t);
  return (
    <Paper
      component="article"
      variant="outlined"
      aria-label={title}
      sx={{ p: { xs: 1.5, sm: 2.5 }, borderRadius: 2 }}
    >
      <Stack gap={2} sx={{ overflowWrap: 'anywhere' }}>
        <div>
          <Typography component="h4" fontSize={17}>
            <TextLink to={paths.change(change.id)}>{title}</TextLink>
          </Typography>
          <Note>{placeText(change)}</Note>
        </div>
        <Warnings warnings={change.warnings} />
        <Columns>
          <Stack gap={2} pr={{ md: 3 }}>
            {change.diff.length > 0 && <ChangeDiff change={change} />}
            <RecordedPreview change={change} />
          </Stack>
          <Stack gap={2}>
            <ChangeFacts change={change} />
            <Approvals change={change} />
            {change.decisions.length > 0 && <Decisions change={change} />}
          </Stack>
        </Columns>
        {change.allowed.approve && (
          <Stack direction="row" gap={1}>
            <ApproverButtons onChoose={props.onChoose} />
          </Stack>
        )}
      </Stack>
    </Paper>
  );
}
