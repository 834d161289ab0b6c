import {
  PortalError,
  UNCONFIRMED_ERROR,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import CloudOffIcon from '@mui/icons-material/CloudOff';
import ErrorOutlineIcon from '@mui/icons-material/ErrorOutline';
import InboxIcon from '@mui/icons-material/InboxOutlined';
import LockOutlinedIcon from '@mui/icons-material/LockOutlined';
import SearchOffIcon from '@mui/icons-material/SearchOff';
import Box from '@mui/material/Box';
import Button from '@mui/material/Button';
import Skeleton from '@mui/material/Skeleton';
import Stack from '@mui/material/Stack';
import Typography from '@mui/material/Typography';
import type { ReactNode } from 'react';
import { useT } from '../translation';
import { useErrorText } from '../translation/useErrorText';
import { Columns } from './Columns';
import { Notice } from './Notice';

export function Loading(props: { rows?: number; height?: number }) {
  const { rows = 3, height = 28 } = props;
  const t = useT();
  return (
    <Stack role="progressbar" aria-label={t('shell.loading')} gap={1.5}>
      {Array.from({ length: rows }, (_, row) => (
        <Skeleton key={row} variant="rounded" height={height} />
      ))}
    </Stack>
  );
}

/** The outline of a page: its heading and its panels. */
export function PageLoading() {
  const t = useT();
  return (
    <Stack role="progressbar" aria-label={t('shell.loading')} gap={2}>
      <Skeleton variant="rounded" height={52} width="min(360px, 70%)" />
      <Columns aside>
        <Skeleton variant="rounded" height={280} />
        <Skeleton variant="rounded" height={180} />
      </Columns>
    </Stack>
  );
}

export function Empty(props: {
  title: string;
  description?: string;
  icon?: ReactNode;
  action?: ReactNode;
}) {
  return (
    <Stack
      alignItems="center"
      spacing={1}
      sx={{
        p: { xs: 2, sm: 4 },
        textAlign: 'center',
        overflowWrap: 'anywhere',
      }}
    >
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

const errorKindOf = (error: Error) =>
  (error instanceof PortalError &&
    error.name !== UNCONFIRMED_ERROR &&
    errorKinds[error.status]) ||
  'other';

interface ErrorProps {
  error: Error;
  onRetry?: () => void;
}

export function ErrorNotice({ error, onRetry }: ErrorProps) {
  const t = useT();
  const errorText = useErrorText();
  const kind = errorKindOf(error);
  return (
    <Notice
      severity={kind === 'forbidden' ? 'info' : 'error'}
      title={t(`shell.error.${kind}`)}
      onRetry={kind === 'forbidden' ? undefined : onRetry}
    >
      {errorText(error)}
    </Notice>
  );
}

const errorIcons = {
  forbidden: LockOutlinedIcon,
  notFound: SearchOffIcon,
  unreachable: CloudOffIcon,
  other: ErrorOutlineIcon,
};

/** In place of a whole page. */
function PageFailure({ error, onRetry }: Required<ErrorProps>) {
  const t = useT();
  const errorText = useErrorText();
  const kind = errorKindOf(error);
  const Icon = errorIcons[kind];
  return (
    <div role="alert">
      <Empty
        icon={<Icon fontSize="inherit" />}
        title={t(`shell.error.${kind}`)}
        description={errorText(error)}
        action={
          kind !== 'forbidden' && (
            <Button variant="outlined" onClick={() => onRetry()}>
              {t('shell.retry')}
            </Button>
          )
        }
      />
    </div>
  );
}

/** Shows a query's data, or why there is none. A failed refresh keeps the old data, and says so. */
export function Loaded<Data>(props: {
  query: { data?: Data; error: Error | null; refetch: () => unknown };
  /** Set where the data is all that the page has. */
  page?: boolean;
  /** A placeholder of the size that the data will have. */
  loading?: ReactNode;
  children: (data: Data) => ReactNode;
}) {
  const { page, loading = page ? <PageLoading /> : <Loading /> } = props;
  const { data, error, refetch } = props.query;
  const Failure = page ? PageFailure : ErrorNotice;
  if (data === undefined)
    return error ? <Failure error={error} onRetry={refetch} /> : <>{loading}</>;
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
