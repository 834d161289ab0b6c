import {
  changeId,
  type Change,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import Stack from '@mui/material/Stack';
import { useParams } from 'react-router-dom';
import { useChangeById } from '../api/changeHooks';
import { ChangeDiff } from '../settings/ChangeDiff';
import { ResourceIcon } from '../status/ResourceIcon';
import { useT } from '../translation';
import { Columns } from '../ui/Columns';
import { Note } from '../ui/Note';
import { PageHeading } from '../ui/PageHeading';
import { Panel } from '../ui/Panel';
import { Empty, Loaded } from '../ui/states';
import { Approvals, Decisions } from './Approvals';
import { ChangeActions } from './ChangeActions';
import { ChangeBadge } from './ChangeBadge';
import { ChangeFacts } from './ChangeFacts';
import { ChangeNotices } from './ChangeNotices';
import { RecordedPreview } from './RecordedPreview';
import { changeTitle, placeText } from './wording';

function ChangeView({ change }: { change: Change }) {
  const t = useT();
  return (
    <>
      <PageHeading
        title={changeTitle(change, t)}
        icon={<ResourceIcon resource={change} />}
        badges={
          <div role="status" aria-label={t('activity.state')}>
            <ChangeBadge state={change.state} />
          </div>
        }
        subtitle={placeText(change)}
        actions={<ChangeActions change={change} />}
      />
      <ChangeNotices change={change} />
      <Columns>
        <Stack gap={2}>
          {(change.diff.length > 0 || !change.preview) && (
            <Panel title={t('changes.diff.title')}>
              {change.diff.length ? (
                <ChangeDiff change={change} />
              ) : (
                <Note>{t('changes.diff.none')}</Note>
              )}
            </Panel>
          )}
          {change.preview && (
            <Panel title={t('preview.title')}>
              <RecordedPreview change={change} />
            </Panel>
          )}
        </Stack>
        <Stack gap={2}>
          <Panel title={t('resources.page.details')}>
            <ChangeFacts change={change} />
          </Panel>
          {change.approvals.length > 0 && (
            <Panel title={t('changes.approval.title')}>
              <Approvals change={change} />
            </Panel>
          )}
          {change.decisions.length > 0 && (
            <Panel title={t('changes.page.decisions')}>
              <Decisions change={change} />
            </Panel>
          )}
        </Stack>
      </Columns>
    </>
  );
}

function ChangeWithId({ id }: { id: string }) {
  return (
    <Loaded query={useChangeById(id)} page>
      {change => <ChangeView change={change} />}
    </Loaded>
  );
}

export function ChangePage() {
  const t = useT();
  const { data: id } = changeId.safeParse(useParams().id);
  return id ? (
    <ChangeWithId key={id} id={id} />
  ) : (
    <Empty title={t('changes.page.badAddress')} />
  );
}
