import type {
  OfferingAddress,
  OfferingFleet,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import Button from '@mui/material/Button';
import Stack from '@mui/material/Stack';
import { useState } from 'react';
import { useClusterTitle } from '../api/hooks';
import { ResourceIcon } from '../status/ResourceIcon';
import { useT } from '../translation';
import { Notice } from '../ui/Notice';
import { PageHeading } from '../ui/PageHeading';
import { Empty, Loaded } from '../ui/states';
import { Warnings } from '../ui/Warnings';
import { CompositionPanel } from './CompositionPanel';
import { FleetResources } from './FleetResources';
import { useOfferingFleet } from './hooks';
import { HoldDialog, PasteDialog } from './OfferingDialogs';
import { RecentJobs } from './RecentJobs';

/** What the next change to a Composition would reach by itself. */
function Exposure({ resources, gaps, newResourcesFollow }: OfferingFleet) {
  const t = useT();
  const count = resources.filter(({ pinned }) => !pinned).length;
  if (count)
    return (
      <Notice severity="warning">
        {t('fleet.offering.following', { count })}
      </Notice>
    );
  if (gaps.length || !resources.length) return null;
  return (
    <Notice severity="success">
      {t('fleet.offering.allPinned')}
      {newResourcesFollow && ` ${t('fleet.offering.newFollow')}`}
    </Notice>
  );
}

function Fleet(props: { address: OfferingAddress; fleet: OfferingFleet }) {
  const { address, fleet } = props;
  const { compositions, allowed, gaps } = fleet;
  const t = useT();
  const titleOf = useClusterTitle();
  const [dialog, setDialog] = useState<'paste' | 'hold'>();
  const close = () => setDialog(undefined);
  return (
    <>
      <PageHeading
        title={fleet.title}
        icon={
          <ResourceIcon resource={{ ...address, kind: address.offering }} />
        }
        subtitle={titleOf(address.cluster)}
        actions={
          <>
            {allowed.rollout &&
              fleet.resources.some(({ pinned }) => !pinned) && (
                <Button variant="outlined" onClick={() => setDialog('hold')}>
                  {t('fleet.hold.open')}
                </Button>
              )}
            {allowed.impact && (
              <Button variant="contained" onClick={() => setDialog('paste')}>
                {t('fleet.paste.open')}
              </Button>
            )}
          </>
        }
      />
      <Stack gap={2}>
        <Warnings warnings={gaps} />
        <Exposure {...fleet} />
        {compositions.map(composition => (
          <CompositionPanel
            key={composition.name}
            cluster={address.cluster}
            composition={composition}
            mayPreview={allowed.impact}
          />
        ))}
        {!compositions.length && !gaps.length && (
          <Empty title={t('fleet.offering.noCompositions')} />
        )}
        <RecentJobs address={address} />
        <FleetResources fleet={fleet} />
      </Stack>
      {dialog === 'paste' && <PasteDialog {...props} onClose={close} />}
      {dialog === 'hold' && <HoldDialog {...props} onClose={close} />}
    </>
  );
}

export function OfferingFleetPage({ address }: { address: OfferingAddress }) {
  return (
    <Loaded query={useOfferingFleet(address)} page>
      {fleet => <Fleet address={address} fleet={fleet} />}
    </Loaded>
  );
}
