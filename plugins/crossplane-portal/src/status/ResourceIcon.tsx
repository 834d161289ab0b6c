import type { OfferingAddress } from '@crossplane-portal/plugin-crossplane-portal-common';
import { useOfferingOf } from '../api/hooks';
import { OfferingIcon } from '../ui/OfferingIcon';

/** The icon of a resource's offering. */
export function ResourceIcon(props: {
  resource: OfferingAddress & { kind: string };
  small?: boolean;
}) {
  const { resource, small } = props;
  const offering = useOfferingOf(resource);
  return (
    <OfferingIcon icon={offering?.icon} kind={resource.kind} small={small} />
  );
}
