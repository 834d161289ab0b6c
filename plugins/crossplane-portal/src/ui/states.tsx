import {
  PortalError,
  UNCONFIRMED_ERROR,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import InboxIcon from '@mui/icons-material/InboxOutlined';
import Alert from '@mui/material/Alert';
import AlertTitle from '@mui/material/AlertTitle';
import Box from '@mui/material/Box';
import Button from '@mui/material/Button';
import Skeleton from '@mui/material/Skeleton';
import Stack from '@mui/material/Stack';
import Typography from '@mui/material/Typography';
import type { ReactNode } from 'react';
import { useT } from '../translation';

export function Loading({ rows = 3 }: { rows?: number }) {
  const t = useT();
  return (
    <Box role="progressbar" aria-label={t('shell.loading')}>
      {Array.from({ length: rows }, (_, row) => (
        <Skeleton key={row} height={44} />
      ))}
    </Box>
  );
}

export function Empty(props: {
  title: string;
  description?: string;
  icon?: ReactNode;
  action?: ReactNode;
}) {
  return (
    <Stack alignItems="center" spacing={1} sx={{ p: 4, textAlign: 'center' }}>
      <Box sx={{ color: 'text.secondary', fontSize: 40, lineHeight: 0 }}>
        {props.icon ?? <InboxIcon fontSize="inherit" />}
      </Box>
      <Typography fontWeight={700}>{props.title}</Typography>
      {props.description && (
        <Typography variant="body2" color="text.secondary" maxWidth={520}>
          {props.description}
        </Typography>
      )}
      {props.action && <Box pt={1}>{props.action}</Box>}
    </Stack>
  );
}

const errorKinds: Partial<
  Record<number, 'forbidden' | 'notFound' | 'unreachable'>
> = { 403: 'forbidden', 404: 'notFound', 503: 'unreachable' };

export function ErrorNotice(props: { error: Error; onRetry?: () => void }) {
  const { error, onRetry } = props;
  const t = useT();
  const kind =
    (error instanceof PortalError &&
      error.name !== UNCONFIRMED_ERROR &&
      errorKinds[error.status]) ||
    'other';
  return (
    <Alert
      severity={kind === 'forbidden' ? 'info' : 'error'}
      sx={{ overflowWrap: 'anywhere' }}
      action={
        onRetry &&
        kind !== 'forbidden' && (
          <Button
            color="inherit"
            size="small"
            sx={{ whiteSpace: 'nowrap' }}
            onClick={() => onRetry()}
          >
            {t('shell.retry')}
          </Button>
        )
      }
    >
      <AlertTitle>{t(`shell.error.${kind}`)}</AlertTitle>
      {error.message}
    </Alert>
  );
}

/** Shows a query's data, or why there is none. A failed refresh keeps the old data, and says so. */
export function Loaded<Data>(props: {
  query: { data?: Data; error: Error | null; refetch: () => unknown };
  children: (data: Data) => ReactNode;
}) {
  const { data, error, refetch } = props.query;
  if (data === undefined)
    return error ? (
      <ErrorNotice error={error} onRetry={refetch} />
    ) : (
      <Loading />
    );
  return (
    <>
      {error && (
        <Box mb={2}>
          <ErrorNotice error={error} onRetry={refetch} />
        </Box>
      )}
      {props.children(data)}
    </>
  );
}
