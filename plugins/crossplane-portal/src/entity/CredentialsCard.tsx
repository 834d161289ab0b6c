import Typography from '@mui/material/Typography';
import { ConnectionCard } from '../connection/ConnectionCard';
import { useT } from '../translation';
import { useErrorText } from '../translation/useErrorText';
import { Panel } from '../ui/Panel';
import { ResourceCard } from './ResourceCard';

export function CredentialsCard() {
  const t = useT();
  const errorText = useErrorText();
  return (
    <ResourceCard title={t('connection.title')}>
      {({ detail, refusal }) =>
        detail ? (
          <ConnectionCard key={detail.uid} resource={detail} />
        ) : (
          <Panel title={t('connection.title')}>
            <Typography variant="body2" color="text.secondary">
              {refusal?.status === 403
                ? t('connection.restricted')
                : refusal && errorText(refusal)}
            </Typography>
          </Panel>
        )
      }
    </ResourceCard>
  );
}
