import { yaml as yamlLanguage } from '@codemirror/lang-yaml';
import {
  formatPath,
  sameValue,
  type OfferingDetail,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import Alert from '@mui/material/Alert';
import Box from '@mui/material/Box';
import Checkbox from '@mui/material/Checkbox';
import FormControlLabel from '@mui/material/FormControlLabel';
import Stack from '@mui/material/Stack';
import { useTheme } from '@mui/material/styles';
import CodeMirror, { EditorView } from '@uiw/react-codemirror';
import { useImperativeHandle, useMemo, useState, type Ref } from 'react';
import { useT } from '../translation';
import { specErrors } from './editor/specErrors';
import type { SpecEditorHandle } from './editor/SpecEditor';
import type { Form } from './formState';
import { ErrorText, Help } from './LabelledInput';
import { manifestOf } from './manifest';
import { manifestFile } from './manifestFile';
import { useStore } from './store';
import { useManifestText } from './useManifestText';
import { YamlActions } from './YamlActions';

const SHOWN_ERRORS = 8;
const setup = {
  foldGutter: false,
  highlightActiveLine: false,
  highlightActiveLineGutter: false,
  autocompletion: false,
};

/** The whole request as a manifest: the second view of the form's value. */
export function YamlView(props: {
  form: Form;
  offering: OfferingDetail;
  handle: Ref<SpecEditorHandle>;
}) {
  const { form, offering } = props;
  const { schema } = offering;
  const t = useT();
  const { palette } = useTheme();
  const draft = useStore(form, state => state);
  const [masked, setMasked] = useState(true);
  const yaml = useManifestText(form, offering, masked);
  const file = manifestFile(yaml.manifest, draft, offering, t);
  const errors = specErrors(schema, draft.spec, draft.base, t);
  useImperativeHandle(props.handle, () => ({
    isReadable: () => !yaml.error,
    isValid: () => !yaml.error && errors.length === 0,
  }));

  const label = t('form.yaml.label');
  const extensions = useMemo(
    () => [
      yamlLanguage(),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ 'aria-label': label }),
    ],
    [label],
  );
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
      <Box
        sx={{
          border: 1,
          borderColor: yaml.error ? 'error.main' : 'divider',
          fontSize: 13,
          // The dark theme's keys lack contrast on its own background.
          ...(palette.mode === 'dark' && {
            '& .cm-theme-dark .cm-editor': { bgcolor: '#16181d' },
          }),
        }}
      >
        <CodeMirror
          value={yaml.text}
          onChange={yaml.onChange}
          theme={palette.mode}
          minHeight="240px"
          basicSetup={setup}
          extensions={extensions}
          // Tab has to leave the editor, or keyboard users would be caught in it.
          indentWithTab={false}
        />
      </Box>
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
        <Alert severity="info">
          {t('form.yaml.overruled', {
            fields: yaml.overruled.map(key => t(`form.${key}`)).join(', '),
          })}
        </Alert>
      )}
      {!yaml.error &&
        file.caveats.map(caveat => <Help key={caveat} text={caveat} />)}
    </Stack>
  );
}
