import {
  changeState,
  OPEN_STATES,
  type Change,
  type ChangeState,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import Stack from '@mui/material/Stack';
import { useState } from 'react';
import { useChanges } from '../api/changeHooks';
import { severityOf } from '../changes/ChangeBadge';
import { ChangeLink } from '../changes/ChangeLink';
import { DecisionDialog, type Verdict } from '../changes/DecisionDialog';
import { changeTitle } from '../changes/wording';
import { useT } from '../translation';
import { Note } from '../ui/Note';
import { Notice } from '../ui/Notice';
import { PageHeading } from '../ui/PageHeading';
import { Panel } from '../ui/Panel';
import { Empty } from '../ui/states';
import { ActivityList } from './ActivityList';
import { AwaitingCard } from './AwaitingCard';
import { PagedList } from './PagedList';

const PAGE_SIZE = 10;
const ENDED_STATES = changeState.options.filter(
  state => !OPEN_STATES.includes(state),
);

/** A decided change leaves the list, and an approved one may yet have failed, so this says what came of it. */
function Outcome({ change, onClose }: { change: Change; onClose(): void }) {
  const t = useT();
  return (
    <Notice
      severity={change.state === 'rejected' ? 'info' : severityOf(change.state)}
      onClose={onClose}
      sx={{ mb: 2 }}
    >
      <Stack gap={1} alignItems="flex-start">
        <span>
          {t('changes.inbox.decided', {
            title: changeTitle(change, t),
            state: t(`changes.state.${change.state}`),
          })}{' '}
          {change.note}
        </span>
        <ChangeLink id={change.id} />
      </Stack>
    </Notice>
  );
}

function Inbox() {
  const t = useT();
  const query = useChanges({ awaitingMe: true, limit: PAGE_SIZE });
  // Kept here, since a card goes as soon as anyone has decided.
  const [asking, setAsking] = useState<{ change: Change; verdict: Verdict }>();
  const [decided, setDecided] = useState<Change>();
  return (
    <Panel title={t('changes.inbox.yours')}>
      {decided && (
        <Outcome change={decided} onClose={() => setDecided(undefined)} />
      )}
      <PagedList
        query={query}
        empty={
          <Empty
            title={t('changes.inbox.none')}
            description={t('changes.inbox.noneHint')}
          />
        }
      >
        {changes => (
          <Stack gap={2}>
            {changes.map(change => (
              <AwaitingCard
                key={change.id}
                change={change}
                onChoose={verdict => setAsking({ change, verdict })}
              />
            ))}
          </Stack>
        )}
      </PagedList>
      {asking && (
        <DecisionDialog
          {...asking}
          onDecided={setDecided}
          onClose={() => setAsking(undefined)}
        />
      )}
    </Panel>
  );
}

function Own(props: { title: string; empty: string; state: ChangeState[] }) {
  const { title, empty, state } = props;
  const query = useChanges({ requestedByMe: true, state, limit: PAGE_SIZE });
  return (
    <Panel title={title}>
      <ActivityList placed query={query} empty={<Note>{empty}</Note>} />
    </Panel>
  );
}

export function ApprovalsPage() {
  const t = useT();
  return (
    <>
      <PageHeading title={t('changes.inbox.title')} />
      <Stack gap={2}>
        <Inbox />
        <Own
          title={t('changes.inbox.open')}
          empty={t('changes.inbox.noneOpen')}
          state={OPEN_STATES}
        />
        <Own
          title={t('changes.inbox.ended')}
          empty={t('changes.inbox.noneEnded')}
          state={ENDED_STATES}
        />
      </Stack>
    </>
  );
}
