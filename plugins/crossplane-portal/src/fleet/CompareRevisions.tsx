import type {
  RevisionDiff,
  RevisionInfo,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import Box from '@mui/material/Box';
import Button from '@mui/material/Button';
import MenuItem from '@mui/material/MenuItem';
import Stack from '@mui/material/Stack';
import { alpha } from '@mui/material/styles';
import TextField from '@mui/material/TextField';
import { useState } from 'react';
import { useT } from '../translation';
import { MONOSPACE } from '../ui/CodeBlock';
import { Note } from '../ui/Note';
import { Loaded } from '../ui/states';
import { diffLines } from './diffLines';
import { useFleetQuery } from './hooks';
import { numbered } from './wording';

const MARKS = { kept: ' ', removed: '-', added: '+' };
const TONES = { removed: 'error', added: 'success' } as const;

function Lines({ runs, differsInSecret }: RevisionDiff) {
  const t = useT();
  if (runs.every(({ type }) => type === 'kept'))
    return (
      <Note>{t(`fleet.compare.${differsInSecret ? 'secret' : 'same'}`)}</Note>
    );
  return (
    <Box
      role="group"
      aria-label={t('fleet.compare.label')}
      sx={{
        py: 1,
        border: 1,
        borderColor: 'divider',
        borderRadius: 1,
        font: `13px/1.6 ${MONOSPACE}`,
        whiteSpace: 'pre-wrap',
        overflowWrap: 'anywhere',
        '& > div': { px: 1.5 },
      }}
    >
      {diffLines(runs).map((line, i) =>
        line.type === 'folded' ? (
          <Box key={i} color="text.secondary" fontStyle="italic">
            {t('fleet.compare.folded', { count: line.count })}
          </Box>
        ) : (
          <Box
            key={i}
            sx={({ palette }) => ({
              bgcolor:
                line.type === 'kept'
                  ? undefined
                  : alpha(palette[TONES[line.type]].main, 0.16),
            })}
          >
            {`${MARKS[line.type]} ${line.text}`}
          </Box>
        ),
      )}
    </Box>
  );
}

function Difference(params: { cluster: string; from: string; to: string }) {
  const query = useFleetQuery(
    [params.cluster, params.from, params.to],
    (client, signal) => client.compareRevisions({ params, signal }),
    // A revision's content never changes.
    () => false,
  );
  return <Loaded query={query}>{diff => <Lines {...diff} />}</Loaded>;
}

/** The difference between any two revisions, at first the latest two. */
export function CompareRevisions(props: {
  cluster: string;
  revisions: RevisionInfo[];
}) {
  const { cluster, revisions } = props;
  const t = useT();
  const [pair, setPair] = useState<{ from: string; to: string }>();
  const [latest, before] = revisions;
  if (!before) return null;
  if (!pair)
    return (
      <Button
        sx={{ alignSelf: 'flex-start' }}
        onClick={() => setPair({ from: before.name, to: latest.name })}
      >
        {t('fleet.compare.open')}
      </Button>
    );
  return (
    <>
      <Stack direction="row" gap={2} pt={1}>
        {(['from', 'to'] as const).map(side => (
          <TextField
            key={side}
            select
            size="small"
            // eslint-disable-next-line jsx-a11y/no-autofocus -- it takes the place of the button that had the focus
            autoFocus={side === 'from'}
            label={t(`fleet.compare.${side}`)}
            value={pair[side]}
            onChange={event => setPair({ ...pair, [side]: event.target.value })}
            sx={{ flex: '0 1 180px' }}
          >
            {revisions.map(revision => (
              <MenuItem key={revision.name} value={revision.name}>
                {t('fleet.revision', numbered(revision))}
              </MenuItem>
            ))}
          </TextField>
        ))}
      </Stack>
      <Difference cluster={cluster} {...pair} />
    </>
  );
}
