// eslint-disable-next-line no-restricted-imports -- the one place that draws it
import Alert, { type AlertProps } from '@mui/material/Alert';
import AlertTitle from '@mui/material/AlertTitle';
import Button from '@mui/material/Button';
import { forwardRef, type ReactNode } from 'react';
import { useT } from '../translation';

/** Anything that a page says beside its content: a caution, a refusal, an outcome. */
export const Notice = forwardRef<
  HTMLDivElement,
  Omit<AlertProps, 'title'> & { title?: ReactNode; onRetry?(): void }
>(({ title, onRetry, children, sx = {}, ...props }, ref) => {
  const t = useT();
  return (
    <Alert
      ref={ref}
      closeText={t('shell.close')}
      action={
        onRetry && (
          <Button color="inherit" size="small" onClick={() => onRetry()}>
            {t('shell.retry')}
          </Button>
        )
      }
      {...props}
      sx={[
        {
          borderRadius: 2,
          overflowWrap: 'anywhere',
          '& .MuiAlert-message': { flex: 1, overflow: 'visible' },
          '& .MuiAlert-action': { whiteSpace: 'nowrap' },
        },
        ...[sx].flat(),
      ]}
    >
      {title && <AlertTitle>{title}</AlertTitle>}
      {children}
    </Alert>
  );
});
