import {
  annotations,
  formatPath,
  REDACTED,
  replaceSensitive,
  toYaml,
  valueAt,
  type DryRunResult,
  type JsonObject,
  type JsonSchema,
  type JsonValue,
  type OfferingDetail,
  type PolicyMatch,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import Alert from '@mui/material/Alert';
import Box from '@mui/material/Box';
import { useEffect, useRef } from 'react';
import { ApprovalNeeded } from '../preview/ApprovalNeeded';
import { PreviewSummary } from '../preview/PreviewSummary';
import type { Previewing } from '../preview/usePreview';
import { isHarmless } from '../preview/verdict';
import { CodeBlock, MONOSPACE } from '../ui/CodeBlock';
import { DataTable } from '../ui/DataTable';
import { Panel } from '../ui/Panel';
import { timeText } from '../ui/timeText';
import { useT } from '../translation';
import { changedPaths } from './specDiff';
import { onExpiryOf, type Draft } from './draft';
import { withValue } from './editor/specEdits';
import { focusWithin } from './focus';
import type { Form } from './formState';
import { Help } from './LabelledInput';
import { LeftOutNotice } from './LeftOutNotice';
import { manifestFile } from './manifestFile';
import { ReviewCost } from './ReviewCost';
import { ReviewReason } from './ReviewReason';
import { YamlActions } from './YamlActions';

function Values(props: { label: string; head: string[]; rows: string[][] }) {
  const rows = props.rows.map(texts => ({
    key: texts[0],
    cells: texts.map((text, index) => (
      <Box
        key={index}
        sx={{ font: `13px ${MONOSPACE}`, whiteSpace: 'pre-wrap' }}
      >
        {text}
      </Box>
    )),
  }));
  return <DataTable label={props.label} columns={props.head} rows={rows} />;
}

const show = (value: JsonValue | undefined) =>
  value === undefined ? undefined : toYaml(value).trimEnd();

export interface Comparison {
  before: JsonObject;
  after: JsonObject;
}

function Changes(
  props: Comparison & { schema: JsonSchema; defaultedSpec: JsonObject },
) {
  const { before, after, schema, defaultedSpec } = props;
  const t = useT();
  const notSet = t('form.field.notSet');
  const masked = replaceSensitive(
    { properties: { spec: schema } },
    after,
    () => REDACTED,
  );
  const rows = changedPaths(before, after).map(path => {
    const fallback = show(valueAt({ spec: defaultedSpec }, path));
    return [
      formatPath(path),
      show(valueAt(before, path)) ?? notSet,
      show(valueAt(masked, path)) ??
        (fallback ? t('form.field.default', { value: fallback }) : notSet),
    ];
  });
  return (
    <Panel title={t('form.review.changes')}>
      {rows.length > 0 ? (
        <Values
          label={t('form.review.changes')}
          head={[
            t('form.review.field'),
            t('form.review.before'),
            t('form.review.after'),
          ]}
          rows={rows}
        />
      ) : (
        <Help text={t('form.review.noChanges')} />
      )}
    </Panel>
  );
}

/** What the dry run found: who must approve, warnings, changes, the cost, the preview, the manifest and the server's defaults. */
export function Review(props: {
  form: Form;
  result: DryRunResult;
  policies?: PolicyMatch[];
  draft: Draft;
  offering: OfferingDetail;
  comparison?: Comparison;
  previewing: Previewing;
  /** Whether an earlier sending may have changed something already. */
  unconfirmed?: boolean;
}) {
  const { result, draft, offering, comparison, previewing } = props;
  const { manifest, defaultedSpec, warnings } = result;
  const t = useT();
  const top = useRef<HTMLDivElement>(null);
  useEffect(() => focusWithin(top.current), []);

  // The id is this one request's. In a file, it would pass another resource off as its result.
  const withoutId = withValue(
    undefined,
    manifest,
    ['metadata', 'annotations', annotations.requestId],
    undefined,
  ) as JsonObject;
  const file = manifestFile(withoutId, draft, offering, t);
  const defaults = changedPaths(manifest.spec, defaultedSpec).flatMap(path => {
    const value = show(valueAt(defaultedSpec, path));
    return value ? [[formatPath(['spec', ...path]), value]] : [];
  });

  return (
    <>
      <Alert
        ref={top}
        tabIndex={-1}
        // That the cluster accepts a change does not make it safe.
        severity={
          result.checkedBy !== 'schema' && isHarmless(previewing.answer)
            ? 'success'
            : 'info'
        }
        sx={{ outline: 'none' }}
      >
        {t(
          `form.${props.unconfirmed ? 'unconfirmed' : 'review'}.${result.checkedBy === 'schema' ? 'fits' : 'accepted'}`,
        )}
        {result.delivery === 'pull-request' && ` ${t('form.review.viaGit')}`}
      </Alert>
      <ApprovalNeeded policies={props.policies} />
      {onExpiryOf(draft) && (
        <Alert severity="warning">
          {t('form.onExpiryOn', { time: timeText(draft.expiresAt) })}
        </Alert>
      )}
      {warnings.map(warning => (
        <Alert key={warning} severity="warning">
          {warning}
        </Alert>
      ))}
      <LeftOutNotice leftOut={draft.leftOut} />
      <ReviewReason form={props.form} />
      {comparison && (
        <Changes
          {...comparison}
          schema={offering.schema}
          defaultedSpec={defaultedSpec}
        />
      )}
      <ReviewCost
        ofDryRun={result.cost}
        answer={previewing.answer}
        isEdit={!!comparison}
      />
      <Panel title={t('preview.title')}>
        <PreviewSummary previewing={previewing} said={warnings} />
      </Panel>
      <Panel title={t('form.review.manifest')}>
        <CodeBlock
          label={t('form.yaml.label')}
          text={toYaml(withoutId)}
          actions={<YamlActions text={file.text} name={draft.name} />}
        />
        {file.caveats.map(caveat => (
          <Help key={caveat} text={caveat} />
        ))}
      </Panel>
      {!comparison && defaults.length > 0 && (
        <Panel title={t('form.review.defaults')}>
          <Values
            label={t('form.review.defaults')}
            head={[t('form.review.field'), t('form.review.value')]}
            rows={defaults}
          />
        </Panel>
      )}
    </>
  );
}
