import Alert from '@mui/material/Alert';
import AlertTitle from '@mui/material/AlertTitle';
import Button from '@mui/material/Button';
import { useT } from '../translation';

export function Notice(props: {
  severity: 'warning' | 'error';
  title: string;
  text?: string;
  onRetry?(): void;
}) {
  const { severity, title, text, onRetry } = props;
  const t = useT();
  return (
    <Alert
      severity={severity}
      sx={{ overflowWrap: 'anywhere' }}
      action={
        onRetry && (
          <Button
            color="inherit"
            size="small"
            sx={{ whiteSpace: 'nowrap' }}
            onClick={onRetry}
          >
            {t('shell.retry')}
          </Button>
        )
      }
    >
      <AlertTitle>{title}</AlertTitle>
      {text}
    </Alert>
  );
}
