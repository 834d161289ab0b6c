import { useT } from '../translation';
import { EntityPicker } from './EntityPicker';
import { useFormValue, type Form } from './formState';
import { LabelledInput } from './LabelledInput';
import { useStore } from './store';

/** The catalog components that use the resource. */
export function ServiceField({ form }: { form: Form }) {
  const t = useT();
  const components = useFormValue(form, 'components');
  const error = useStore(form, state => state.refused.components);
  return (
    <LabelledInput
      label={t('form.service')}
      help={t('form.serviceHelp')}
      error={error}
    >
      {input => (
        <EntityPicker
          input={input}
          kind="component"
          value={components}
          onChange={refs => form.change({ components: refs })}
        />
      )}
    </LabelledInput>
  );
}
