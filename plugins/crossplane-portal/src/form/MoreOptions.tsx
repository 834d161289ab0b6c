import type { OfferingDetail } from '@crossplane-portal/plugin-crossplane-portal-common';
import { useEffect, useState } from 'react';
import { useT } from '../translation';
import { DeleteOnExpiry } from './DeleteOnExpiry';
import { EntityPicker } from './EntityPicker';
import { ExpiryField } from './ExpiryField';
import { Fold } from './Fold';
import {
  compositionProblem,
  expiryProblem,
  useFormValue,
  type Form,
} from './formState';
import { BuildFields } from './IdentityFields';
import { LabelledInput } from './LabelledInput';
import { useStore } from './store';

/** What few requests need: another version or Composition, a system and an expiry. It opens by itself for a value or an error. */
export function MoreOptions(props: {
  form: Form;
  /** Given for a new resource, whose version and Composition can still be chosen. */
  offering?: OfferingDetail;
  storedExpiry?: string;
  mayDelete?: boolean;
}) {
  const { form, offering, storedExpiry, mayDelete = true } = props;
  const t = useT();
  const system = useFormValue(form, 'system');
  const systemError = useStore(form, state => state.refused.system);
  const expiryError = useStore(
    form,
    state =>
      expiryProblem(state, storedExpiry, t) ??
      state.refused.expiresAt ??
      state.refused.onExpiry,
  );
  const buildError = useStore(
    form,
    state =>
      offering &&
      (compositionProblem(state, offering, t) ??
        state.refused.composition ??
        state.refused.version),
  );
  const [firstVersion] = useState(offering?.version);
  const filled = useStore(
    form,
    state =>
      !!(state.system || state.expiresAt) ||
      (!!offering && (!!state.composition || state.version !== firstVersion)),
  );
  const [open, setOpen] = useState(filled);
  // Pasted YAML can fill these in too.
  useEffect(() => {
    if (filled) setOpen(true);
  }, [filled]);
  if (!open && (systemError || expiryError || buildError)) setOpen(true);

  return (
    <Fold label={t('form.more')} open={open} onToggle={setOpen}>
      <ExpiryField form={form} error={expiryError} />
      <DeleteOnExpiry form={form} mayDelete={mayDelete} />
      <LabelledInput
        label={t('form.system')}
        help={t('form.systemHelp')}
        error={systemError}
      >
        {input => (
          <EntityPicker
            input={input}
            kind="system"
            value={system ? [system] : []}
            onChange={refs => form.change({ system: refs.at(-1) ?? '' })}
          />
        )}
      </LabelledInput>
      {offering && <BuildFields form={form} offering={offering} />}
    </Fold>
  );
}
