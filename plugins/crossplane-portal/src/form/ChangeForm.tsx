import type {
  OfferingDetail,
  Pricing,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import Button from '@mui/material/Button';
import CircularProgress from '@mui/material/CircularProgress';
import Paper from '@mui/material/Paper';
import Stack from '@mui/material/Stack';
import { useEffect, useRef, useState, type FormEvent } from 'react';
import { Link, useNavigate } from 'react-router-dom';
import { heldChange } from '../api/heldChange';
import { sendLabel } from '../preview/sendLabel';
import { usePreview } from '../preview/usePreview';
import { policiesOf } from '../preview/verdict';
import { usePaths } from '../routes/usePaths';
import { useT } from '../translation';
import { Notice } from '../ui/Notice';
import { Panel } from '../ui/Panel';
import { useUrlChoice } from '../ui/useUrlChoice';
import type { Draft, DraftStorage, Sending } from './draft';
import type { SpecEditorHandle } from './editor/SpecEditor';
import { focusWithin, useErrorFocus } from './focus';
import { expiryProblem, hasIdentityProblem, type Form } from './formState';
import { IdentityFields } from './IdentityFields';
import { MoreOptions } from './MoreOptions';
import { Presets } from './Presets';
import { presetsSuffice } from './presetsSuffice';
import { RefusalNotice } from './RefusalNotice';
import { RequestSummary } from './RequestSummary';
import { Review, type Comparison } from './Review';
import { ReviewActions } from './ReviewActions';
import { ServiceField } from './ServiceField';
import { changedPaths } from './specDiff';
import { SpecExtras } from './SpecExtras';
import { SpecPanel, VIEWS, type View } from './SpecPanel';
import { UnconfirmedCreate, UnconfirmedEdit } from './UnconfirmedNotice';
import { useOnReviewEntry, useReviewHistory } from './useReviewHistory';
import { useSubmission, type Send } from './useSubmission';

/** Fill in, review, send: the steps that a request and an edit share. */
export function ChangeForm(props: {
  form: Form;
  offering: OfferingDetail;
  pricing: Pricing[];
  storage: DraftStorage;
  send: Send;
  identify?(draft: Draft): Partial<Sending>;
  cancelTo: string;
  /** Given while the form holds a restored draft. */
  onDiscard?(): void;
  edit?: {
    name: string;
    storedExpiry?: string;
    mayDelete: boolean;
    compare(draft: Draft): Comparison;
    rebase(): Promise<boolean>;
  };
}) {
  const { form, offering, storage, edit, onDiscard } = props;
  const t = useT();
  const paths = usePaths();
  const navigate = useNavigate();
  const onReviewEntry = useOnReviewEntry();
  const element = useRef<HTMLFormElement>(null);
  const editor = useRef<SpecEditorHandle>(null);
  const [viewInUrl, keepView] = useUrlChoice('view', VIEWS);
  // The address follows a moment later, which is too late for an error's focus.
  const [view, showView] = useState(viewInUrl);
  const [folded, setFolded] = useState(
    () => !edit && presetsSuffice(offering, form.get().spec),
  );
  function setView(next: View) {
    setFolded(false);
    showView(next);
    if (next !== viewInUrl) keepView(next);
  }

  useEffect(
    () => form.onChange(() => storage.save(form.get(), offering.schema)),
    [form, storage, offering.schema],
  );

  const focusFirstError = useErrorFocus(element);
  function showErrors() {
    form.set({ attempted: true });
    // Only the form can show an error on its field.
    if (view === 'yaml' && editor.current?.isReadable()) setView('form');
    if (editor.current?.isValid() === false) setFolded(false);
    focusFirstError();
  }

  const submission = useSubmission({
    form,
    send: props.send,
    identify: props.identify,
    onRefused: showErrors,
    onDone(result) {
      storage.clear();
      const held = heldChange(result);
      navigate(held ? paths.change(held) : paths.resource(result), {
        replace: onReviewEntry,
        state: { warnings: result.warnings },
      });
    },
  });
  const { reviewed, failure, busy, unconfirmed } = submission;
  if (folded && submission.specErrors.length) setFolded(false);
  const comparison = reviewed && edit?.compare(reviewed.draft);
  const previewing = usePreview({
    name: edit?.name,
    values: reviewed,
    dryRun: submission.preview,
  });
  const policies = policiesOf(previewing.answer, reviewed?.result.policies);

  function review(event: FormEvent) {
    event.preventDefault();
    // Enter in a field of the review must not start the review again.
    if (reviewed) return;
    const draft = form.get();
    const wrong =
      (!edit && hasIdentityProblem(draft, offering, t)) ||
      expiryProblem(draft, edit?.storedExpiry, t);
    if (!wrong && editor.current?.isValid()) {
      submission.review();
    } else {
      submission.reset();
      showErrors();
    }
  }

  const back = useReviewHistory(!!reviewed, () => {
    submission.reset();
    requestAnimationFrame(() => focusWithin(element.current));
  });

  const version = offering.versions.find(v => v.name === offering.version);

  return (
    <Stack ref={element} component="form" noValidate onSubmit={review} gap={2}>
      {unconfirmed &&
        (edit ? (
          <UnconfirmedEdit />
        ) : (
          // Mounted anew after each try, so that it looks again.
          !busy && (
            <UnconfirmedCreate
              offering={offering}
              sending={unconfirmed}
              onSettled={storage.clear}
            />
          )
        ))}
      {failure && (
        <RefusalNotice
          form={form}
          error={failure}
          unplaced={submission.unplaced}
          onRebase={
            edit && (async () => (await edit.rebase()) && submission.review())
          }
        />
      )}
      {/* Hidden rather than unmounted, so that Back finds every section as it was left. */}
      <Stack
        direction={{ xs: 'column', md: 'row' }}
        gap={2}
        display={reviewed ? 'none' : 'flex'}
      >
        <Stack gap={2} flex={1} minWidth={0}>
          {onDiscard && (
            <Notice
              severity="info"
              action={
                <Button color="inherit" size="small" onClick={onDiscard}>
                  {t('form.notice.discard')}
                </Button>
              }
            >
              {t(`form.notice.${unconfirmed ? 'sentDraft' : 'draft'}`)}
            </Notice>
          )}
          {version?.deprecated && (
            <Notice severity="warning">
              {t('form.deprecated', { version: version.name })}{' '}
              {version.deprecationWarning}
            </Notice>
          )}
          {!edit && (
            <Panel title={t('form.identity')}>
              <IdentityFields form={form} offering={offering}>
                <ServiceField form={form} />
              </IdentityFields>
            </Panel>
          )}
          {!edit && view === 'form' && (
            <Presets
              form={form}
              offering={offering}
              onCustom={() => setFolded(false)}
            />
          )}
          <SpecPanel
            form={form}
            offering={offering}
            errors={submission.specErrors}
            handle={editor}
            view={view}
            onUnfold={
              folded
                ? () => {
                    setFolded(false);
                    requestAnimationFrame(() =>
                      focusWithin(
                        element.current?.querySelector('[data-settings]'),
                      ),
                    );
                  }
                : undefined
            }
            onView={next =>
              (editor.current?.isReadable() ?? true)
                ? setView(next)
                : showErrors()
            }
          />
          <SpecExtras form={form} />
          <Paper
            variant="outlined"
            sx={{ display: 'grid', gap: 2, px: 2.5, py: 2, borderRadius: 2 }}
          >
            {edit && <ServiceField form={form} />}
            <MoreOptions
              form={form}
              offering={edit ? undefined : offering}
              storedExpiry={edit?.storedExpiry}
              mayDelete={edit?.mayDelete}
            />
          </Paper>
        </Stack>
        <RequestSummary form={form} offering={offering} pricing={props.pricing}>
          <Button
            type="submit"
            variant="contained"
            startIcon={
              busy && <CircularProgress size={16} color="inherit" aria-hidden />
            }
          >
            {t('form.review.action')}
          </Button>
          <Button component={Link} to={props.cancelTo} onClick={storage.clear}>
            {t('shell.cancel')}
          </Button>
        </RequestSummary>
      </Stack>
      {reviewed && (
        <>
          <Review
            form={form}
            result={reviewed.result}
            policies={policies}
            draft={reviewed.draft}
            offering={offering}
            isEdit={!!edit}
            previewing={previewing}
            unconfirmed={!!unconfirmed}
          />
          <ReviewActions
            label={
              sendLabel({ ...reviewed.result, policies }, t) ??
              t(`form.review.${edit ? 'save' : 'create'}`)
            }
            previewing={previewing}
            empty={
              !!comparison &&
              !changedPaths(comparison.before, comparison.after).length
            }
            busy={busy}
            onSend={submission.submit}
            onBack={back}
          />
        </>
      )}
    </Stack>
  );
}
