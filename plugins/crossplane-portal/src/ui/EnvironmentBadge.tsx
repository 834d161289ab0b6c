import EnvironmentIcon from '@mui/icons-material/LayersOutlined';
import { useT } from '../translation';
import { Pill } from './Pill';

/** It goes by the usual names. */
export const isProduction = (environment: string) =>
  /^(prod|production|prd|live)$/i.test(environment);

/** Production stands out. */
export function EnvironmentBadge({ environment }: { environment?: string }) {
  const t = useT();
  if (!environment) return null;
  const standsOut = isProduction(environment);
  return (
    <Pill
      tone={standsOut ? 'warning' : 'neutral'}
      outlined={!standsOut}
      icon={EnvironmentIcon}
      title={t('environments.badge', { environment })}
    >
      {environment}
    </Pill>
  );
}
