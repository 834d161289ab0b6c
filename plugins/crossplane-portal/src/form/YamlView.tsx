import {
  formatPath,
  sameValue,
  valueAt,
  type OfferingDetail,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import Box from '@mui/material/Box';
import Checkbox from '@mui/material/Checkbox';
import FormControlLabel from '@mui/material/FormControlLabel';
import Stack from '@mui/material/Stack';
import { useImperativeHandle, useState, type Ref } from 'react';
import { useT } from '../translation';
import { useErrorText } from '../translation/useErrorText';
import { Notice } from '../ui/Notice';
import type { SpecEditorHandle } from './editor/SpecEditor';
import { specErrors } from './editor/specErrors';
import { useHintFollower } from './editor/useHintFollower';
import type { Form } from './formState';
import { ErrorText, Help } from './LabelledInput';
import { manifestOf } from './manifest';
import { manifestFile } from './manifestFile';
import { useStore } from './store';
import { useManifestText } from './useManifestText';
import { YamlActions } from './YamlActions';
import { YamlEditor } from './YamlEditor';

const SHOWN_ERRORS = 8;

/** The whole request as a manifest: the second view of the form's value. */
export function YamlView(props: {
  form: Form;
  offering: OfferingDetail;
  handle: Ref<SpecEditorHandle>;
}) {
  const { form, offering } = props;
  const { schema } = offering;
  const t = useT();
  const errorText = useErrorText();
  const draft = useStore(form, state => state);
  const [masked, setMasked] = useState(true);
  const yaml = useManifestText(form, offering, masked);
  const file = manifestFile(yaml.manifest, draft, offering, t);
  const { follower } = useHintFollower(schema);
  // The form would drop such a value. A text is the user's own, so they do.
  const hidden = follower?.hiddenIn(draft.spec, draft.base).changed ?? [];
  const errors = [
    ...specErrors(schema, draft.spec, draft.base, t, errorText),
    ...hidden
      .filter(({ path }) => valueAt(draft.spec, path) !== undefined)
      .map(({ path }) => ({
        path: ['spec', ...path],
        message: t('form.doesNotApply'),
      })),
  ];
  useImperativeHandle(props.handle, () => ({
    isReadable: () => !yaml.error,
    isValid: () => !yaml.error && errors.length === 0,
  }));

  const hasSecrets = !sameValue(
    manifestOf(draft, offering, true),
    manifestOf(draft, offering, false),
  );

  return (
    <Stack gap={1}>
      <Stack direction="row" flexWrap="wrap" alignItems="center" gap={1}>
        <Box flex={1} minWidth={240}>
          <Help text={t('form.yaml.help')} />
        </Box>
        {hasSecrets && (
          <FormControlLabel
            label={t('form.yaml.showMasked')}
            disabled={!!yaml.error}
            control={
              <Checkbox
                size="small"
                color="primary"
                checked={!masked}
                onChange={() => setMasked(!masked)}
              />
            }
          />
        )}
        <YamlActions
          text={yaml.error ? yaml.text : file.text}
          name={draft.name}
        />
      </Stack>
      <YamlEditor
        label={t('form.yaml.label')}
        text={yaml.text}
        invalid={!!yaml.error}
        onChange={yaml.onChange}
      />
      <div aria-live="polite">
        <ErrorText standalone text={yaml.error} />
        {!yaml.error &&
          errors
            .slice(0, SHOWN_ERRORS)
            .map(({ path, message }, index) => (
              <ErrorText key={index} text={`${formatPath(path)}: ${message}`} />
            ))}
      </div>
      {yaml.overruled.length > 0 && (
        <Notice severity="info">
          {t('form.yaml.overruled', {
            fields: yaml.overruled
              .map(key => t(`form.${key === 'components' ? 'service' : key}`))
              .join(', '),
          })}
        </Notice>
      )}
      {!yaml.error &&
        file.caveats.map(caveat => <Help key={caveat} text={caveat} />)}
    </Stack>
  );
}
