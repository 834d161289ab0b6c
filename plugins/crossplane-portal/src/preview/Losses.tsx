import type { Preview } from '@crossplane-portal/plugin-crossplane-portal-common';
import Stack from '@mui/material/Stack';
import TextField from '@mui/material/TextField';
import { useT } from '../translation';
import { Notice } from '../ui/Notice';
import { PartList } from './PartList';
import type { Previewing } from './usePreview';
import { partsToBe } from './verdict';

/** What a destructive change would lose, in red, and with `previewing` the name that agrees to it. */
export function Losses(props: {
  preview: Preview;
  past?: boolean;
  previewing?: Previewing;
}) {
  const { preview, past, previewing } = props;
  const t = useT();
  const words = past ? 'preview.past' : 'preview';
  const headings = past ? 'preview.past' : 'lifecycle.delete';
  const deleted = partsToBe(preview, 'delete');
  return (
    <>
      {previewing?.replaced && (
        <Notice severity="warning">{t('preview.changed')}</Notice>
      )}
      <Notice
        severity="error"
        title={t(`${words}.${deleted.length ? 'destructive' : 'mayDestroy'}`)}
      >
        <Stack gap={1}>
          <PartList
            title={t(`${headings}.deleted`)}
            parts={deleted.filter(part => !part.staysInCloud)}
          />
          <PartList
            title={t(`${headings}.orphaned`)}
            parts={deleted.filter(part => part.staysInCloud)}
          />
          {deleted.length > 0 &&
            preview.state !== 'complete' &&
            t(`${words}.mayDestroyMore`)}
        </Stack>
      </Notice>
      {previewing?.name && (
        <TextField
          size="small"
          autoComplete="off"
          label={t('lifecycle.delete.typeName', { name: previewing.name })}
          value={previewing.typed}
          disabled={previewing.rechecking}
          onChange={event => previewing.type(event.target.value)}
        />
      )}
    </>
  );
}
