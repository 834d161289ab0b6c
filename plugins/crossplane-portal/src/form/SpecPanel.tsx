import type {
  FieldError,
  OfferingDetail,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import Button from '@mui/material/Button';
import { lazy, Suspense, type RefObject } from 'react';
import { useT } from '../translation';
import { Panel } from '../ui/Panel';
import { Loading } from '../ui/states';
import { ViewToggle } from '../ui/ViewToggle';
import { DraftEditor } from './DraftEditor';
import type { SpecEditorHandle } from './editor/SpecEditor';
import type { Form } from './formState';

const YamlView = lazy(async () => ({
  default: (await import('./YamlView')).YamlView,
}));

export const VIEWS = ['form', 'yaml'] as const;
export type View = (typeof VIEWS)[number];

interface Props {
  form: Form;
  offering: OfferingDetail;
  errors: FieldError[];
  handle: RefObject<SpecEditorHandle>;
}

/** The spec, as a form or as YAML. */
export function SpecPanel(
  props: Props & {
    view: View;
    onView(view: View): void;
    /** Given while the form is folded away. */
    onUnfold?(): void;
  },
) {
  const { view, onUnfold } = props;
  const t = useT();
  const isFolded = !!onUnfold && view === 'form';
  return (
    <Panel
      title={t('changes.diff.title')}
      actions={
        <ViewToggle
          label={t('form.view.label')}
          views={VIEWS}
          labelOf={one => t(`form.view.${one}`)}
          value={view}
          onChange={props.onView}
        />
      }
    >
      {isFolded && (
        <Button size="small" variant="outlined" onClick={onUnfold}>
          {t('form.showSettings')}
        </Button>
      )}
      {/* Hidden rather than unmounted, since the editor fills in the values that come from context. */}
      <div hidden={isFolded} data-settings>
        <Suspense fallback={<Loading />}>
          {view === 'form' ? (
            <DraftEditor {...props} />
          ) : (
            <YamlView {...props} />
          )}
        </Suspense>
      </div>
    </Panel>
  );
}
