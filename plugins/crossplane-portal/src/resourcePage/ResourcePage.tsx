import {
  offeringTitleOf,
  NO_NAMESPACE,
  resourceAddress,
  resourceKey,
  type ResourceAddress,
  type ResourceSummary,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import DeletedIcon from '@mui/icons-material/DeleteOutline';
import LockIcon from '@mui/icons-material/LockOutlined';
import MissingIcon from '@mui/icons-material/SearchOff';
import Button from '@mui/material/Button';
import { useState } from 'react';
import { Link, useLocation, useParams } from 'react-router-dom';
import { z } from 'zod';
import { ActivityOfName } from '../activity/ResourceActivity';
import { useClusterTitle } from '../api/hooks';
import { useResource } from '../api/resourceHooks';
import type { ResourceView } from '../api/resourceView';
import { WaitingChanges } from '../changes/WaitingChanges';
import { Actions } from '../lifecycle/Actions';
import { ExpiryNotice } from '../lifecycle/ExpiryNotice';
import { ExtendButton } from '../lifecycle/ExtendButton';
import { NewerRevisionNotice } from '../lifecycle/NewerRevisionNotice';
import { OfferingActions } from '../lifecycle/OfferingActions';
import { OutcomeNotice, type ChangeOutcome } from '../lifecycle/OutcomeNotice';
import { usePaths } from '../routes/usePaths';
import { ResourceIcon } from '../status/ResourceIcon';
import { ResourceNotices } from '../status/ResourceNotices';
import { StatusBand } from '../status/StatusBand';
import { useT } from '../translation';
import { EnvironmentBadge } from '../ui/EnvironmentBadge';
import { Notice } from '../ui/Notice';
import { PageHeading } from '../ui/PageHeading';
import { Pill } from '../ui/Pill';
import { Empty, Loaded } from '../ui/states';
import { ResourceOverview } from './ResourceOverview';
import { ResourceTabs } from './ResourceTabs';

/** What a form hands over when it leads here. */
const navigationState = z.object({ warnings: z.array(z.string()) });

function ExistingResource(view: ResourceView & { summary: ResourceSummary }) {
  const { summary, detail } = view;
  const t = useT();
  const clusterTitle = useClusterTitle();
  const { state } = useLocation();
  const [outcome, setOutcome] = useState<ChangeOutcome | undefined>(
    navigationState.safeParse(state).data,
  );
  const inCluster = detail?.uid ? detail : undefined;

  return (
    <>
      <PageHeading
        title={summary.name}
        icon={<ResourceIcon resource={summary} />}
        badges={
          <>
            <EnvironmentBadge environment={summary.environment} />
            {detail?.protected && (
              <Pill
                tone="neutral"
                icon={LockIcon}
                title={t('resources.protectedHint')}
              >
                {t('resources.protected')}
              </Pill>
            )}
          </>
        }
        subtitle={[
          offeringTitleOf(summary),
          summary.namespace,
          clusterTitle(summary.cluster),
        ]
          .filter(part => part !== NO_NAMESPACE)
          .join(' · ')}
        actions={
          inCluster && (
            <>
              <OfferingActions resource={inCluster} onOutcome={setOutcome} />
              <Actions resource={inCluster} onOutcome={setOutcome} />
            </>
          )
        }
      />
      <StatusBand summary={summary} detail={detail} />
      {outcome && (
        <OutcomeNotice
          key={outcome.pullRequest?.url}
          outcome={outcome}
          resource={summary}
          detail={inCluster}
          onChange={setOutcome}
        />
      )}
      <ResourceNotices {...view} />
      <ExpiryNotice summary={summary} detail={inCluster}>
        {inCluster && (
          <ExtendButton resource={inCluster} onOutcome={setOutcome} />
        )}
      </ExpiryNotice>
      {inCluster && (
        <NewerRevisionNotice resource={inCluster} onOutcome={setOutcome} />
      )}
      {inCluster && <WaitingChanges resource={inCluster} />}
      {detail?.readOnlyReason && (
        <Notice severity="info" sx={{ mb: 2 }}>
          {detail.readOnlyReason}
        </Notice>
      )}
      {inCluster ? (
        <ResourceTabs resource={inCluster} />
      ) : (
        <>
          <ResourceOverview summary={summary} detail={detail} />
          {view.refusal?.status !== 403 && <ActivityOfName address={summary} />}
        </>
      )}
    </>
  );
}

function ResourceAtAddress({ address }: { address: ResourceAddress }) {
  const t = useT();
  const paths = usePaths();
  const query = useResource(address);
  const [seen, setSeen] = useState(false);
  if (query.data?.summary?.uid && !seen) setSeen(true);
  const { name } = address;

  return (
    <Loaded query={query} page>
      {({ summary, ...view }) =>
        summary ? (
          // A namesake that replaces it must not inherit an open dialog or revealed values.
          <ExistingResource key={summary.uid} summary={summary} {...view} />
        ) : (
          <>
            <Empty
              icon={
                seen ? (
                  <DeletedIcon fontSize="inherit" />
                ) : (
                  <MissingIcon fontSize="inherit" />
                )
              }
              title={t(`resources.page.${seen ? 'deleted' : 'missing'}`, {
                name,
              })}
              description={seen ? undefined : t('resources.page.missingHint')}
              action={
                <Button
                  variant="outlined"
                  component={Link}
                  to={paths.resources()}
                >
                  {t('resources.page.back')}
                </Button>
              }
            />
            <ActivityOfName address={address} />
          </>
        )
      }
    </Loaded>
  );
}

export function ResourcePage() {
  const t = useT();
  const { data: address } = resourceAddress.safeParse(useParams());
  return address ? (
    <ResourceAtAddress key={resourceKey(address)} address={address} />
  ) : (
    <Empty title={t('resources.page.badAddress')} />
  );
}
