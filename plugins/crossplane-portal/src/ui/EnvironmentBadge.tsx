import EnvironmentIcon from '@mui/icons-material/LayersOutlined';
import { useT } from '../translation';
import { Pill } from './Pill';

/** Production stands out, under its usual names. */
export function EnvironmentBadge({ environment }: { environment?: string }) {
  const t = useT();
  if (!environment) return null;
  const isProduction = /^(prod|production|prd|live)$/i.test(environment);
  return (
    <Pill
      tone={isProduction ? 'warning' : 'neutral'}
      outlined={!isProduction}
      icon={EnvironmentIcon}
      title={t('environments.badge', { environment })}
    >
      {environment}
    </Pill>
  );
}
