import type { XrdCheck } from '@crossplane-portal/plugin-crossplane-portal-common';
import Box from '@mui/material/Box';
import Stack from '@mui/material/Stack';
import { useQuery } from '@tanstack/react-query';
import { useEffect, useRef, useState } from 'react';
import { usePortalClient } from '../api/hooks';
import { emptyDraft } from '../form/draft';
import { DraftEditor } from '../form/DraftEditor';
import { createForm, useFormValue, type Form } from '../form/formState';
import { BuildFields, IdentityFields } from '../form/IdentityFields';
import { LazyEstimate } from '../form/LazyEstimate';
import { Presets } from '../form/Presets';
import { YamlActions } from '../form/YamlActions';
import { YamlEditor } from '../form/YamlEditor';
import { usePaths } from '../routes/usePaths';
import { useT } from '../translation';
import { useErrorText } from '../translation/useErrorText';
import { Markdown } from '../ui/Markdown';
import { Note } from '../ui/Note';
import { Notice } from '../ui/Notice';
import { OfferingOwner } from '../ui/OfferingLinks';
import { Panel } from '../ui/Panel';
import { Empty } from '../ui/states';
import { TextLink } from '../ui/TextLink';
import { useSettled } from '../ui/useSettled';
import { Advice } from './Advice';

function FormPreview({ form, check }: { form: Form; check: XrdCheck }) {
  const { offering, actions } = check;
  const { schema, pricing = [], description, version } = offering;
  const t = useT();
  useEffect(() => form.set({ version }), [form, version]);
  return (
    <>
      <Panel title={t('form.requestTitle', { title: offering.title })}>
        <Stack gap={1}>
          {description && (
            <Box typography="body2">
              <Markdown text={description} />
            </Box>
          )}
          <OfferingOwner offering={offering} />
          {actions.length > 0 && (
            <Note>
              {t('platform.authoring.actions', { titles: actions.join(', ') })}
            </Note>
          )}
          <IdentityFields form={form} offering={offering} withoutQuota>
            <BuildFields form={form} offering={offering} />
          </IdentityFields>
        </Stack>
      </Panel>
      <Presets form={form} offering={offering} />
      <Panel
        title={t('changes.diff.title')}
        actions={<LazyEstimate form={form} schema={schema} pricing={pricing} />}
      >
        <DraftEditor form={form} offering={offering} />
      </Panel>
    </>
  );
}

/** An XRD's text beside the form that it would give, with advice. Nothing here is applied. */
export function XrdWorkbench(props: {
  cluster: string;
  text: string;
  onChange(text: string): void;
}) {
  const { cluster, text } = props;
  const t = useT();
  const paths = usePaths();
  const client = usePortalClient();
  const errorText = useErrorText();
  const [form] = useState(() => createForm(emptyDraft));
  const body = {
    xrd: useSettled(text),
    namespace: useFormValue(form, 'namespace') || undefined,
    version: useFormValue(form, 'version') || undefined,
  };
  const isBlank = !text.trim();
  const { data, error } = useQuery({
    queryKey: ['xrd-check', cluster, body],
    queryFn: ({ signal }) =>
      client.checkXrd({ params: { cluster }, body, signal }),
    enabled: !!body.xrd.trim(),
    gcTime: 0,
  });
  // The form stays through the half-written states of the text.
  const last = useRef<XrdCheck>();
  last.current = isBlank ? undefined : (data ?? last.current);
  const check = last.current;
  const isCurrent = !!data && body.xrd === text;

  return (
    <Box
      sx={{
        display: 'grid',
        gridTemplateColumns: { xs: 'minmax(0, 1fr)', lg: '1fr 1fr' },
        alignItems: 'start',
        gap: 2,
      }}
    >
      {/* The text stays in view beside a field far down the form. */}
      <Box sx={{ position: { lg: 'sticky' }, top: 16, minWidth: 0 }}>
        <Panel
          title={t('platform.authoring.xrd')}
          actions={
            !isBlank && (
              <YamlActions text={text} name={check?.offering.name ?? 'xrd'} />
            )
          }
        >
          <Stack gap={1.5}>
            <Note>{t('platform.authoring.help')}</Note>
            <YamlEditor
              label={t('platform.authoring.editor')}
              text={text}
              invalid={!!error}
              maxHeight="70vh"
              onChange={props.onChange}
            />
          </Stack>
        </Panel>
      </Box>
      <Stack gap={2} minWidth={0}>
        {error && !isBlank && (
          <Notice severity="error">
            <div>{errorText(error)}</div>
            {check && t('platform.authoring.earlier')}
          </Notice>
        )}
        {check && !error && (
          <Advice
            advice={check.advice}
            versioned={check.offering.versions.length > 1}
          />
        )}
        {check && !error && !check.advice.length && (
          <Notice severity={isCurrent ? 'success' : 'info'}>
            {t(`platform.authoring.${isCurrent ? 'noAdvice' : 'checking'}`)}
          </Notice>
        )}
        {check && <FormPreview form={form} check={check} />}
        {isBlank && (
          <Empty
            title={t('platform.authoring.empty')}
            action={
              <TextLink to={paths.platform('offerings', { cluster })}>
                {t('platform.authoring.choose')}
              </TextLink>
            }
          />
        )}
      </Stack>
    </Box>
  );
}
