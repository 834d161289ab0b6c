import type {
  ActivityEntry,
  Change,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import ChangeIcon from '@mui/icons-material/EditOutlined';
import OutsideIcon from '@mui/icons-material/Terminal';
import RevealIcon from '@mui/icons-material/VisibilityOutlined';
import Box from '@mui/material/Box';
import Stack from '@mui/material/Stack';
import type { ReactNode } from 'react';
import { ChangeBadge } from '../changes/ChangeBadge';
import { costText } from '../changes/costText';
import { Remark } from '../changes/Remark';
import {
  actorName,
  authorText,
  changeTitle,
  placeText,
} from '../changes/wording';
import { usePaths } from '../routes/usePaths';
import { ChangeDiff } from '../settings/ChangeDiff';
import { healthPillStyles } from '../status/badges';
import { useT } from '../translation';
import { Note } from '../ui/Note';
import { RelativeTime } from '../ui/RelativeTime';
import { TextLink } from '../ui/TextLink';

interface Props<Entry = ActivityEntry> {
  entry: Entry;
  /** Says which resource it is about, for a list that has several. */
  placed?: boolean;
  /** Leaves out all but its first line. */
  brief?: boolean;
}

function Row(
  props: Props & {
    icon: ReactNode;
    title: ReactNode;
    author?: string;
    children?: ReactNode;
  },
) {
  const { entry, placed, author } = props;
  const paths = usePaths();
  return (
    <Box
      component="li"
      sx={{
        display: 'grid',
        gridTemplateColumns: '20px minmax(0, 1fr)',
        columnGap: 1.5,
        py: 1.5,
        typography: 'body2',
        overflowWrap: 'anywhere',
        '& + &': { borderTop: 1, borderColor: 'divider' },
        '& > svg': { fontSize: 20, mt: '2px' },
        '& dl': { rowGap: 0.5 },
      }}
    >
      {props.icon}
      <Stack gap={0.75}>
        <Stack
          direction="row"
          flexWrap="wrap"
          alignItems="center"
          gap="2px 8px"
          minHeight={24}
        >
          {placed && entry.type !== 'change' && (
            <TextLink to={paths.resource(entry)}>{entry.name}</TextLink>
          )}
          {props.title}
          <Note>
            {author && `${author} · `}
            <RelativeTime time={entry.createdAt} />
          </Note>
        </Stack>
        {placed && <Note>{placeText(entry)}</Note>}
        {!props.brief && props.children}
      </Stack>
    </Box>
  );
}

function ChangeRow(props: Props<Change>) {
  const { entry: change } = props;
  const t = useT();
  const paths = usePaths();
  const Icon = change.origin === 'cluster' ? OutsideIcon : ChangeIcon;
  const cost =
    change.cost?.before !== change.cost?.after && costText(change, t);
  return (
    <Row
      {...props}
      icon={<Icon color="action" />}
      title={
        <>
          <TextLink to={paths.change(change.id)}>
            {changeTitle(change, t)}
          </TextLink>
          <ChangeBadge state={change.state} />
        </>
      }
      author={authorText(change, t)}
    >
      <Remark text={change.reason} />
      {change.diff.length > 0 && <ChangeDiff brief change={change} />}
      {cost && <Note>{t('cost.line', { cost })}</Note>}
      {change.note && <Note>{change.note}</Note>}
      {change.foundLater && <Note>{t('changes.foundLater')}</Note>}
    </Row>
  );
}

export function Entry(props: Props) {
  const { entry } = props;
  const t = useT();
  if (entry.type === 'change') return <ChangeRow {...props} entry={entry} />;
  if (entry.type === 'reveal')
    return (
      <Row
        {...props}
        icon={<RevealIcon color="action" />}
        title={
          <span>
            {t('activity.revealed', {
              who: actorName(entry.by, t),
              secret: entry.secret,
            })}
          </span>
        }
      />
    );
  const { icon: Icon, tone } = healthPillStyles[entry.after];
  return (
    <Row
      {...props}
      icon={<Icon color={tone === 'neutral' ? 'action' : tone} />}
      title={
        <span>
          {t('activity.health', {
            before: t(`resources.health.${entry.before}`),
            after: t(`resources.health.${entry.after}`),
          })}
        </span>
      }
    />
  );
}
