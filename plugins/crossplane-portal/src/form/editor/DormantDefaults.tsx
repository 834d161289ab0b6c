import { isJsonObject } from '@crossplane-portal/plugin-crossplane-portal-common';
import Button from '@mui/material/Button';
import { useMemo } from 'react';
import { useT } from '../../translation';
import { Help } from '../LabelledInput';
import { useEditor, useEditorState, type FieldProps } from './context';
import { hasDefaults } from './specEdits';

/** Says that the defaults of a section's fields do not apply while it is not set, and offers them. */
export function DormantDefaults({ field, path, label, locked }: FieldProps) {
  const t = useT();
  const editor = useEditor();
  const offered = useMemo(() => hasDefaults(field.schema), [field]);
  const dormant = useEditorState(
    () => offered && !isJsonObject(editor.effective(path)),
  );
  if (!dormant) return null;
  return (
    <div>
      <Help text={t('form.field.dormant')} />
      {!locked && (
        <Button
          size="small"
          sx={{ textTransform: 'none' }}
          onClick={() => editor.write(path, {})}
        >
          {t('form.field.useDefaults', { label })}
        </Button>
      )}
    </div>
  );
}
