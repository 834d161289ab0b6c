import {
  annotations,
  toYaml,
  type DryRunResult,
  type JsonObject,
  type OfferingDetail,
  type PolicyMatch,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import Stack from '@mui/material/Stack';
import { useEffect, useRef } from 'react';
import { ApprovalNeeded } from '../preview/ApprovalNeeded';
import { PreviewSummary } from '../preview/PreviewSummary';
import type { Previewing } from '../preview/usePreview';
import { isHarmless } from '../preview/verdict';
import { ChangeDiff } from '../settings/ChangeDiff';
import { Settings } from '../settings/Settings';
import { useT } from '../translation';
import { CodeBlock } from '../ui/CodeBlock';
import { Columns } from '../ui/Columns';
import { Disclosure } from '../ui/Disclosure';
import { shortRef } from '../ui/entityRefs';
import { Note } from '../ui/Note';
import { Notice } from '../ui/Notice';
import { Panel } from '../ui/Panel';
import { timeText } from '../ui/timeText';
import { Warnings } from '../ui/Warnings';
import { onExpiryOf, type Draft } from './draft';
import { withValue } from './editor/specEdits';
import { focusWithin } from './focus';
import type { Form } from './formState';
import { Help } from './LabelledInput';
import { LeftOutNotice } from './LeftOutNotice';
import { manifestFile } from './manifestFile';
import { placeFacts } from './placeFacts';
import { ReviewCost } from './ReviewCost';
import { ReviewReason } from './ReviewReason';
import { YamlActions } from './YamlActions';

export interface Comparison {
  before: JsonObject;
  after: JsonObject;
}

/** What a request gets, with the defaults that the cluster adds, or what an edit changes. */
function Outcome(props: {
  result: DryRunResult;
  draft: Draft;
  offering: OfferingDetail;
  isEdit: boolean;
}) {
  const { result, draft, offering, isEdit } = props;
  const { defaultedSpec, diff = [] } = result;
  const { cluster, name, title, schema } = offering;
  const t = useT();
  if (isEdit)
    return (
      <Panel title={t('form.review.changes')}>
        {diff.length ? (
          <ChangeDiff
            change={{ cluster, offering: name, action: 'edit', diff }}
          />
        ) : (
          <Note>{t('form.review.noChanges')}</Note>
        )}
      </Panel>
    );
  const chosen = offering.compositions.find(
    one => one.name === draft.composition,
  );
  return (
    <Panel title={t('form.review.outcome')}>
      <Settings
        spec={defaultedSpec}
        schema={schema}
        leading={[
          [t('resources.field.offering'), title],
          ...placeFacts(draft, offering, t),
          [t('form.system'), shortRef(draft.system) || undefined],
          [
            t('form.expiresAt'),
            draft.expiresAt ? timeText(draft.expiresAt) : undefined,
          ],
          [t('form.composition'), chosen && (chosen.title ?? chosen.name)],
        ]}
      />
    </Panel>
  );
}

/** What the dry run found: who must approve, warnings, changes, the cost and the preview. The manifest is folded. */
export function Review(props: {
  form: Form;
  result: DryRunResult;
  policies?: PolicyMatch[];
  draft: Draft;
  offering: OfferingDetail;
  isEdit: boolean;
  previewing: Previewing;
  /** Whether an earlier sending may have changed something already. */
  unconfirmed?: boolean;
}) {
  const { result, draft, offering, isEdit, previewing } = props;
  const { manifest, warnings } = result;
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

  return (
    <>
      <Notice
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
      </Notice>
      <ApprovalNeeded policies={props.policies} />
      {onExpiryOf(draft) && (
        <Notice severity="warning">
          {t('form.onExpiryOn', { time: timeText(draft.expiresAt) })}
        </Notice>
      )}
      <Warnings warnings={warnings} />
      <LeftOutNotice leftOut={draft.leftOut} />
      <Columns aside>
        <Stack gap={2}>
          <Outcome {...props} />
          <Panel
            title={t('preview.title')}
            tone={previewing.destructive ? 'error' : undefined}
          >
            <PreviewSummary previewing={previewing} said={warnings} />
          </Panel>
        </Stack>
        <Stack gap={2}>
          <ReviewCost
            ofDryRun={result.cost}
            answer={previewing.answer}
            isEdit={isEdit}
          />
          <ReviewReason form={props.form} />
        </Stack>
      </Columns>
      <Disclosure label={t('form.review.yaml')}>
        <CodeBlock
          label={t('form.yaml.label')}
          text={toYaml(withoutId)}
          actions={<YamlActions text={file.text} name={draft.name} />}
        />
        {file.caveats.map(caveat => (
          <Help key={caveat} text={caveat} />
        ))}
      </Disclosure>
    </>
  );
}
