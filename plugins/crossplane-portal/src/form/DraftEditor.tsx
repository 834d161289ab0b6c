import {
  NO_NAMESPACE,
  type FieldError,
  type OfferingDetail,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import type { Ref } from 'react';
import { SpecEditor, type SpecEditorHandle } from './editor/SpecEditor';
import { useFormValue, type Form } from './formState';
import { useStore } from './store';

/** The editor of a draft's spec, told where that resource is or will be. */
export function DraftEditor(props: {
  form: Form;
  offering: OfferingDetail;
  errors?: FieldError[];
  handle?: Ref<SpecEditorHandle>;
}) {
  const { form, offering } = props;
  const base = useFormValue(form, 'base');
  const name = useStore(form, draft => draft.name.trim());
  const namespace = useFormValue(form, 'namespace');
  return (
    <SpecEditor
      ref={props.handle}
      schema={offering.schema}
      value={useFormValue(form, 'spec')}
      base={base}
      place={{
        cluster: offering.cluster,
        namespace: offering.namespaced ? namespace : NO_NAMESPACE,
      }}
      name={base ? undefined : name}
      context={offering.context}
      showAllErrors={useFormValue(form, 'attempted')}
      errors={props.errors}
      onChange={spec => form.change({ spec })}
      // Not the user's doing, so it makes no draft to restore.
      onAdjust={spec => form.set({ spec })}
    />
  );
}
