import {
  OPEN_STATES,
  type Change,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import Stack from '@mui/material/Stack';
import { PreviewParts } from '../preview/PreviewParts';
import { useT } from '../translation';
import { Note } from '../ui/Note';

export function RecordedPreview({ change }: { change: Change }) {
  const { preview, action, state } = change;
  const t = useT();
  if (!preview) return null;
  const open = OPEN_STATES.includes(state);
  return (
    <Stack gap={2}>
      <PreviewParts
        preview={preview}
        isNew={action === 'create'}
        past={!open}
      />
      {open && <Note>{t('changes.page.previewAge')}</Note>}
    </Stack>
  );
}
