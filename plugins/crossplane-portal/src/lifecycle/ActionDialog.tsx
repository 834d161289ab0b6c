import type {
  FieldError,
  JsonObject,
  OfferingAction,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import Typography from '@mui/material/Typography';
import { useMemo, useState } from 'react';
import { usePortalClient } from '../api/hooks';
import { addressOf } from '../api/resourceHooks';
import { ReviewDialog } from '../changes/ReviewDialog';
import { completeSpec } from '../form/editor/editorState';
import { SpecEditor } from '../form/editor/SpecEditor';
import { specErrors } from '../form/editor/specErrors';
import { useT } from '../translation';
import { Markdown } from '../ui/Markdown';
import { useSettled } from '../ui/useSettled';
import type { DialogProps } from './ChangeDialog';
import { useReportChange } from './useChange';

const isOfInputs = ({ path }: FieldError) => path[0] === 'inputs';

function Inputs(
  props: Omit<Parameters<typeof SpecEditor>[0], 'errors'> & {
    refused?: FieldError[];
  },
) {
  const { refused, ...editor } = props;
  // The editor's paths start with `spec`, whatever it edits.
  const errors = useMemo(
    () =>
      refused
        ?.filter(isOfInputs)
        .map(error => ({ ...error, path: ['spec', ...error.path.slice(1)] })),
    [refused],
  );
  return <SpecEditor {...editor} errors={errors} />;
}

/** Takes the inputs of one of the offering's own actions, and reviews what it would change. */
export function ActionDialog(props: DialogProps & { action: OfferingAction }) {
  const { resource, action, onClose } = props;
  const { title, description, inputs: schema } = action;
  const t = useT();
  const client = usePortalClient();
  const report = useReportChange(props);
  const [typed, setTyped] = useState<JsonObject>({});
  const isTyping = useSettled(typed) !== typed;
  const inputs = schema && completeSpec(schema, typed);
  const isReady =
    !isTyping && !(schema && specErrors(schema, typed, undefined, t).length);

  return (
    <ReviewDialog
      resource={resource}
      text={{
        title: t('changes.title.named', { title, name: resource.name }),
        confirm: title,
        refused: t('lifecycle.action.refused'),
        nothing: t('lifecycle.action.nothing'),
      }}
      // What an action sets can hang on the spec, which someone else may change meanwhile.
      values={isReady ? JSON.stringify([inputs, resource.spec]) : undefined}
      send={({ reason, ...call }) =>
        client.runAction({
          ...call,
          params: { ...addressOf(resource), action: action.name },
          body: { uid: resource.uid, inputs, reason },
        })
      }
      placesError={isOfInputs}
      onDone={result => {
        report(result, t('lifecycle.action.done', { title }));
        onClose();
      }}
      onClose={onClose}
    >
      {({ errors }) => (
        <>
          {description && (
            <Typography component="div" variant="body2">
              <Markdown text={description} />
            </Typography>
          )}
          {schema && (
            <Inputs
              schema={schema}
              value={typed}
              place={resource}
              refused={errors}
              onChange={setTyped}
            />
          )}
        </>
      )}
    </ReviewDialog>
  );
}
