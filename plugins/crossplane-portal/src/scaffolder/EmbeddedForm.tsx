import { useTemplateSecrets } from '@backstage/plugin-scaffolder-react';
import {
  sameValue,
  type JsonObject,
  type OfferingDetail,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import Stack from '@mui/material/Stack';
import { useEffect, useRef, useState } from 'react';
import { usePortalClient } from '../api/hooks';
import { DraftEditor } from '../form/DraftEditor';
import type { SpecEditorHandle } from '../form/editor/SpecEditor';
import { useErrorFocus } from '../form/focus';
import {
  createForm,
  expiryProblem,
  hasIdentityProblem,
} from '../form/formState';
import { IdentityFields } from '../form/IdentityFields';
import { MoreOptions } from '../form/MoreOptions';
import { Presets } from '../form/Presets';
import { RefusalNotice } from '../form/RefusalNotice';
import { requestOf, useChosenOffering } from '../form/request';
import { ServiceField } from '../form/ServiceField';
import { SpecExtras } from '../form/SpecExtras';
import { useStore } from '../form/store';
import { useSubmission } from '../form/useSubmission';
import { useT } from '../translation';
import { Notice } from '../ui/Notice';
import { Panel } from '../ui/Panel';
import { ErrorNotice } from '../ui/states';
import { draftOf, fieldValueOf } from './fieldValue';
import { useOpenForm } from './openForms';

/** The request form without its buttons: the wizard's own Next has it checked and dry-run. */
export function EmbeddedForm(props: {
  id: string;
  defaultOffering: OfferingDetail;
  value: JsonObject | undefined;
  initial?: JsonObject;
  onChange(value: JsonObject): void;
}) {
  const { id, defaultOffering, value: given, onChange } = props;
  const t = useT();
  const client = usePortalClient();
  const { secrets: taskSecrets, setSecrets } = useTemplateSecrets();
  const element = useRef<HTMLDivElement>(null);
  const editor = useRef<SpecEditorHandle>(null);
  const [{ form, missing }] = useState(() => {
    const first = draftOf(
      { ...props.initial, ...given },
      defaultOffering,
      taskSecrets,
    );
    return { form: createForm(first.draft), missing: first.missing };
  });
  const state = useStore(form, whole => whole);
  const { offering, error, refetch } = useChosenOffering(form, defaultOffering);

  const { value, secrets } = fieldValueOf(state, offering, id);
  const sent = useRef<JsonObject>();
  useEffect(() => {
    if (
      Object.entries(secrets).some(
        ([name, secret]) => taskSecrets[name] !== secret,
      )
    )
      setSecrets(secrets);
    // Compared with what was sent, since the wizard may add a template's defaults to it.
    // A first value is sent again if another field's first value has overwritten it.
    if (sameValue(value, sent.current) && given?.offering) return;
    sent.current = value;
    onChange(value);
  });

  const refused = useRef(false);
  const focusFirstError = useErrorFocus(element);
  function showErrors() {
    refused.current = true;
    form.set({ attempted: true });
    focusFirstError();
  }
  const submission = useSubmission({
    form,
    send: draft =>
      client.createResource({
        body: requestOf(draft, offering),
        query: { dryRun: true, preview: false },
      }),
    onRefused: showErrors,
    onDone() {},
  });
  useOpenForm({
    value: given,
    async check() {
      refused.current = false;
      submission.reset();
      if (
        hasIdentityProblem(state, offering, t) ||
        expiryProblem(state, undefined, t) ||
        !editor.current?.isValid()
      )
        showErrors();
      else await submission.review();
      return refused.current ? t('scaffolder.invalid') : undefined;
    },
  });

  return (
    <Stack ref={element} gap={2}>
      {error && <ErrorNotice error={error} onRetry={refetch} />}
      {missing.length > 0 && (
        <Notice severity="info">
          {t('scaffolder.secretsLost', { fields: missing.join(', ') })}
        </Notice>
      )}
      {submission.failure && (
        <RefusalNotice
          form={form}
          error={submission.failure}
          unplaced={submission.unplaced}
        />
      )}
      <Panel title={t('form.identity')}>
        <IdentityFields form={form} offering={offering}>
          <ServiceField form={form} />
        </IdentityFields>
      </Panel>
      <Presets form={form} offering={offering} />
      <Panel title={t('changes.diff.title')}>
        <DraftEditor
          form={form}
          offering={offering}
          handle={editor}
          errors={submission.specErrors}
        />
      </Panel>
      <SpecExtras form={form} />
      <MoreOptions form={form} offering={offering} />
    </Stack>
  );
}
