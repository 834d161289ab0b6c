import type {
  OfferingAddress,
  OfferingFleet,
  RolloutScope,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import TextField from '@mui/material/TextField';
import { useState } from 'react';
import { useT } from '../translation';
import { MONOSPACE } from '../ui/CodeBlock';
import { FormDialog } from '../ui/FormDialog';
import { Note } from '../ui/Note';
import { RemarkField, remarkOf } from '../ui/RemarkField';
import { useJobCall, useStartImpact } from './hooks';
import { ScopeFields } from './ScopeFields';

interface Props {
  address: OfferingAddress;
  fleet: OfferingFleet;
  onClose(): void;
}

export function PasteDialog({ address, onClose }: Props) {
  const t = useT();
  const impact = useStartImpact(address.cluster);
  const [composition, setComposition] = useState('');
  return (
    <FormDialog
      title={t('fleet.paste.title')}
      confirm={t('fleet.paste.confirm')}
      call={impact}
      onConfirm={
        composition.trim() ? () => impact.start({ composition }) : undefined
      }
      onClose={onClose}
    >
      <Note>{t('fleet.paste.hint')}</Note>
      <TextField
        multiline
        minRows={10}
        maxRows={16}
        label={t('fleet.paste.label')}
        value={composition}
        onChange={event => setComposition(event.target.value)}
        inputProps={{ spellCheck: false }}
        InputProps={{ sx: { font: `13px/1.5 ${MONOSPACE}` } }}
      />
    </FormDialog>
  );
}

export function HoldDialog({ address, fleet, onClose }: Props) {
  const t = useT();
  const call = useJobCall(address.cluster);
  const [scope, setScope] = useState<RolloutScope>({});
  const [reason, setReason] = useState('');
  const body = { ...scope, reason: remarkOf(reason) };
  return (
    <FormDialog
      title={t('fleet.hold.title', { offering: fleet.title })}
      confirm={t('fleet.hold.confirm')}
      call={call}
      onConfirm={() =>
        call.mutate(client => client.holdOffering({ params: address, body }))
      }
      onClose={onClose}
    >
      <Note>{t('fleet.hold.hint')}</Note>
      <ScopeFields
        resources={fleet.resources}
        scope={scope}
        onChange={setScope}
      />
      <RemarkField folded value={reason} onChange={setReason} />
    </FormDialog>
  );
}
