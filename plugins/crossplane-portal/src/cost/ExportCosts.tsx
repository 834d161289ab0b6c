import type { ResourceFilter } from '@crossplane-portal/plugin-crossplane-portal-common';
import { usePortalClient } from '../api/hooks';
import { useT } from '../translation';
import { ExportButton } from '../ui/ExportButton';

export function ExportCosts({ filter }: { filter: ResourceFilter }) {
  const t = useT();
  const client = usePortalClient();
  return (
    <ExportButton
      label={t('cost.export')}
      fileName="costs.csv"
      content={() => client.exportCosts({ query: filter })}
    />
  );
}
