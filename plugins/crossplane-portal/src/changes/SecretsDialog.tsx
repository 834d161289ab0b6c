import type {
  Change,
  JsonObject,
  JsonSchema,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import Typography from '@mui/material/Typography';
import { useMutation } from '@tanstack/react-query';
import { useMemo, useState } from 'react';
import { useChangeSettled } from '../api/changeHooks';
import { usePortalClient } from '../api/hooks';
import { SpecEditor } from '../form/editor/SpecEditor';
import { useFieldLabel } from '../settings/fieldLabel';
import { useT } from '../translation';
import { FormDialog } from '../ui/FormDialog';

const keyOf = (index: number) => `value${index}`;

/** With this, the form's own inputs take the values: masked, and with a certificate's line breaks kept. */
function schemaOf(titles: string[]): JsonSchema {
  return {
    type: 'object',
    required: titles.map((_, index) => keyOf(index)),
    properties: Object.fromEntries(
      titles.map((title, index) => [
        keyOf(index),
        { title, type: 'string', format: 'password' },
      ]),
    ),
  };
}

export function SecretsDialog(props: { change: Change; onClose(): void }) {
  const { change, onClose } = props;
  const t = useT();
  const client = usePortalClient();
  const [paths] = useState(change.secretFields ?? []);
  const titles = JSON.stringify(paths.map(useFieldLabel(change)));
  const schema = useMemo(() => schemaOf(JSON.parse(titles)), [titles]);
  const [entered, setEntered] = useState<JsonObject>({});
  const values = paths.flatMap((path, index) => {
    const value = entered[keyOf(index)];
    return value && typeof value === 'string' ? [{ path, value }] : [];
  });
  const send = useMutation({
    mutationFn: () =>
      client.enterSecrets({ params: { id: change.id }, body: { values } }),
    onSuccess: onClose,
    onSettled: useChangeSettled(),
    // The cache must not keep the values after the dialog has gone.
    gcTime: 0,
  });

  return (
    <FormDialog
      title={t('changes.secrets.open')}
      confirm={t('changes.secrets.send')}
      call={send}
      onConfirm={
        values.length === paths.length ? () => send.mutate() : undefined
      }
      onClose={onClose}
    >
      <Typography variant="body2">{t('changes.secrets.hint')}</Typography>
      <SpecEditor schema={schema} value={entered} onChange={setEntered} />
    </FormDialog>
  );
}
