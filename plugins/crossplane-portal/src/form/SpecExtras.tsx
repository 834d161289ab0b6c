import { toYaml } from '@crossplane-portal/plugin-crossplane-portal-common';
import Box from '@mui/material/Box';
import Button from '@mui/material/Button';
import { useT } from '../translation';
import { MONOSPACE } from '../ui/CodeBlock';
import { Notice } from '../ui/Notice';
import { useFormValue, type Form } from './formState';
import { LeftOutNotice } from './LeftOutNotice';

/** What pasted YAML or a link brought that has no input: Crossplane's fields that are sent, and all that is not. */
export function SpecExtras({ form }: { form: Form }) {
  const t = useT();
  const fields = useFormValue(form, 'crossplaneFields') ?? {};
  const leftOut = useFormValue(form, 'leftOut');
  return (
    <>
      {Object.keys(fields).length > 0 && (
        <Notice
          severity="info"
          action={
            <Button
              color="inherit"
              size="small"
              onClick={() => form.change({ crossplaneFields: {} })}
            >
              {t('form.field.removeUnknown')}
            </Button>
          }
        >
          {t('form.notice.crossplaneFields')}
          <Box
            mt={1}
            sx={{
              font: `13px/1.6 ${MONOSPACE}`,
              whiteSpace: 'pre-wrap',
              overflowWrap: 'anywhere',
            }}
          >
            {toYaml(fields)}
          </Box>
        </Notice>
      )}
      <LeftOutNotice
        leftOut={leftOut}
        onDismiss={() => form.change({ leftOut: [] })}
      />
    </>
  );
}
