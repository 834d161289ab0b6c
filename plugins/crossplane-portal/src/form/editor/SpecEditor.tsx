import { useApiHolder } from '@backstage/core-plugin-api';
import {
  formatPath,
  hasHint,
  type FieldError,
  type JsonObject,
  type JsonSchema,
  type RequestContext,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import Stack from '@mui/material/Stack';
import {
  forwardRef,
  memo,
  useImperativeHandle,
  useLayoutEffect,
  useMemo,
  useRef,
} from 'react';
import { useT } from '../../translation';
import { useErrorText } from '../../translation/useErrorText';
import { ErrorText, Help } from '../LabelledInput';
import { formWidgetsApiRef } from '../widgets';
import {
  EditorContext,
  PlaceContext,
  useEditor,
  useMessage,
  type Place,
} from './context';
import { createEditor } from './editorState';
import { FieldSearch } from './FieldSearch';
import { Members } from './Members';
import { useHintFollower } from './useHintFollower';

export interface SpecEditorProps {
  /** Keep its identity stable: a new schema rebuilds the form's model. */
  schema: JsonSchema;
  /** Only what the user chose. `completeSpec` makes it ready to send. */
  value: JsonObject;
  onChange(value: JsonObject): void;
  /** Takes what the hints change by themselves, in place of `onChange`. */
  onAdjust?(value: JsonObject): void;
  place?: Place;
  /** With the name of a new resource, fields get their values from context. */
  name?: string;
  context?: RequestContext;
  /** For an edit, the spec as it was read. It locks immutable fields. */
  base?: JsonObject;
  /** The server's errors. Each shows until a field that it is about is changed. */
  errors?: FieldError[];
  /** Also show what is missing, and not only what was typed wrongly. */
  showAllErrors?: boolean;
}

export interface SpecEditorHandle {
  isValid(): boolean;
  /** False while an input holds text that is not in the value, such as broken YAML. */
  isReadable(): boolean;
}

const SPEC = ['spec'];
const NO_ERRORS: FieldError[] = [];

// Outlives an editor, so that an error that was mended in the YAML view does not come back.
const refusedSpecs = new WeakMap<FieldError[], JsonObject>();

const Fields = memo(() => {
  const t = useT();
  const { root } = useEditor();
  const message = useMessage(SPEC);
  const container = useRef<HTMLDivElement>(null);
  const bare =
    root.children().length === 0 &&
    !root.schema['x-kubernetes-preserve-unknown-fields'];
  return (
    <Stack ref={container} gap={2}>
      <FieldSearch within={container} />
      <Help
        text={bare ? t('form.field.nothingToSet') : root.schema.description}
      />
      <ErrorText standalone text={message} />
      <Members field={root} path={SPEC} label="" required locked={false} />
    </Stack>
  );
});

/** A form for any spec schema. It needs nothing from the page around it. */
export const SpecEditor = forwardRef<SpecEditorHandle, SpecEditorProps>(
  (props, handle) => {
    const {
      schema,
      base,
      value,
      name,
      context,
      errors = NO_ERRORS,
      showAllErrors = false,
    } = props;
    const widgets = useApiHolder().get(formWidgetsApiRef);
    const t = useT();
    const errorText = useErrorText();
    const latest = useRef({ ...props, t, errorText });
    latest.current = { ...props, t, errorText };

    const editor = useMemo(
      () =>
        createEditor({
          schema,
          base,
          widgets: widgets ?? {},
          t: latest.current.t,
          errorText: latest.current.errorText,
          spec: latest.current.value,
          onChange: spec => latest.current.onChange(spec),
        }),
      [schema, base, widgets],
    );

    useLayoutEffect(() => {
      const { values, attempted } = editor.store.get();
      if (values.spec === value && attempted === showAllErrors) return;
      editor.update({
        values: { ...values, spec: value },
        attempted: showAllErrors,
      });
    }, [editor, value, showAllErrors]);

    useLayoutEffect(() => {
      const spec = refusedSpecs.get(errors) ?? latest.current.value;
      if (errors.length > 0) refusedSpecs.set(errors, spec);
      editor.update({ refused: { errors, spec } });
    }, [editor, errors]);

    const { follower, loading } = useHintFollower(schema);
    useLayoutEffect(() => {
      if (loading) return;
      const followed = follower?.follow(value, { base, name, context });
      const { spec = value, hidden = [] } = followed ?? {};
      const { onChange, onAdjust = onChange } = latest.current;
      if (spec !== value) onAdjust(spec);
      if (hasHint(schema, 'x-ui-visible-when'))
        editor.update({
          hidden: new Set(hidden.map(path => formatPath(['spec', ...path]))),
        });
    }, [editor, schema, follower, loading, value, base, name, context]);

    const { cluster, namespace = '' } = props.place ?? {};
    const place = useMemo(
      () => (cluster ? { cluster, namespace } : undefined),
      [cluster, namespace],
    );

    useImperativeHandle(
      handle,
      () => ({
        isValid: () => editor.store.get().valid,
        isReadable: () => editor.store.get().unreadable.size === 0,
      }),
      [editor],
    );

    return (
      <EditorContext.Provider value={editor}>
        <PlaceContext.Provider value={place}>
          <Fields />
        </PlaceContext.Provider>
      </EditorContext.Provider>
    );
  },
);
