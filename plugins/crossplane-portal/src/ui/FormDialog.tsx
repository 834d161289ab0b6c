import Button from '@mui/material/Button';
import CircularProgress from '@mui/material/CircularProgress';
import Dialog from '@mui/material/Dialog';
import DialogActions from '@mui/material/DialogActions';
import DialogContent from '@mui/material/DialogContent';
import DialogTitle from '@mui/material/DialogTitle';
import Stack from '@mui/material/Stack';
import type { FormEvent, ReactNode } from 'react';
import { useT } from '../translation';
import { useErrorText } from '../translation/useErrorText';
import { Notice } from './Notice';

/** Asks before a call. It cannot be closed while that runs, and shows why it failed. */
export function FormDialog(props: {
  title: string;
  confirm: string;
  destructive?: boolean;
  /** Set once there is nothing left to cancel. */
  final?: boolean;
  call: { isPending: boolean; error: Error | null };
  /** Absent while it cannot be confirmed. */
  onConfirm?(): void;
  onClose(): void;
  children: ReactNode;
}) {
  const { onConfirm, onClose } = props;
  const { isPending, error } = props.call;
  const t = useT();
  const errorText = useErrorText();

  function submit(event: FormEvent) {
    event.preventDefault();
    if (!isPending) onConfirm?.();
  }

  return (
    <Dialog
      open
      fullWidth
      onClose={isPending ? undefined : onClose}
      PaperProps={{
        sx: { overflowWrap: 'anywhere', m: { xs: 1, sm: 4 }, width: '100%' },
      }}
    >
      <form onSubmit={submit} style={{ display: 'contents' }}>
        <DialogTitle>{props.title}</DialogTitle>
        <DialogContent>
          <Stack gap={2}>
            {props.children}
            {error && <Notice severity="error">{errorText(error)}</Notice>}
          </Stack>
        </DialogContent>
        <DialogActions sx={{ px: 3, pb: 2 }}>
          {!props.final && (
            <Button disabled={isPending} onClick={onClose}>
              {t('shell.cancel')}
            </Button>
          )}
          <Button
            type="submit"
            variant="contained"
            color={props.destructive ? 'error' : 'primary'}
            disabled={!onConfirm || isPending}
            startIcon={
              isPending && (
                <CircularProgress size={16} color="inherit" aria-hidden />
              )
            }
          >
            {props.confirm}
          </Button>
        </DialogActions>
      </form>
    </Dialog>
  );
}
