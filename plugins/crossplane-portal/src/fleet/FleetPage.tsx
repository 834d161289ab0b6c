import { offeringAddress } from '@crossplane-portal/plugin-crossplane-portal-common';
import { useParams } from 'react-router-dom';
import { useT } from '../translation';
import { Empty } from '../ui/states';
import { ImpactPage } from './ImpactPage';
import { OfferingFleetPage } from './OfferingFleetPage';
import { RolloutPage } from './RolloutPage';

/** An offering's page in the platform view, or one of its impacts or rollouts. */
export function FleetPage() {
  const t = useT();
  const { jobs, id, ...params } = useParams();
  const { data: address } = offeringAddress.safeParse(params);
  if (address && !jobs)
    return (
      <OfferingFleetPage
        key={Object.values(address).join()}
        address={address}
      />
    );
  const job = address && id && { cluster: address.cluster, id };
  if (job && jobs === 'impacts') return <ImpactPage key={id} job={job} />;
  if (job && jobs === 'rollouts') return <RolloutPage key={id} job={job} />;
  return <Empty title={t('shell.noSuchPage')} />;
}
