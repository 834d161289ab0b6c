import Button from '@mui/material/Button';
import { useState } from 'react';
import { useT } from '../translation';
import { Notice } from '../ui/Notice';
import { timeText } from '../ui/timeText';
import { RevisionDialog } from './RevisionDialog';
import type { ChangeProps } from './useChange';

/** For a resource that is pinned to an earlier revision than the latest. */
export function NewerRevisionNotice(props: ChangeProps) {
  const { composition, allowed, health } = props.resource;
  const { newer } = composition;
  const t = useT();
  const [open, setOpen] = useState(false);
  if (!newer || health === 'deleting') return null;
  const number = String(newer.revision);
  return (
    <>
      <Notice severity="info" sx={{ mb: 2 }}>
        {newer.createdAt
          ? t('lifecycle.revision.newerOf', {
              number,
              time: timeText(newer.createdAt),
            })
          : t('lifecycle.revision.newer', { number })}
        {allowed.update && (
          <Button
            size="small"
            variant="outlined"
            color="inherit"
            sx={{ display: 'flex', mt: 1 }}
            onClick={() => setOpen(true)}
          >
            {t('lifecycle.revision.seeNewer')}
          </Button>
        )}
      </Notice>
      {open && (
        <RevisionDialog
          {...props}
          initial={newer.name}
          onClose={() => setOpen(false)}
        />
      )}
    </>
  );
}
