import type {
  FieldError,
  OfferingDetail,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import ToggleButton from '@mui/material/ToggleButton';
import ToggleButtonGroup from '@mui/material/ToggleButtonGroup';
import { lazy, Suspense, type RefObject } from 'react';
import { Panel } from '../ui/Panel';
import { Loading } from '../ui/states';
import { useT } from '../translation';
import { DraftEditor } from './DraftEditor';
import type { SpecEditorHandle } from './editor/SpecEditor';
import type { Form } from './formState';

const YamlView = lazy(async () => ({
  default: (await import('./YamlView')).YamlView,
}));

export type View = 'form' | 'yaml';

interface Props {
  form: Form;
  offering: OfferingDetail;
  errors: FieldError[];
  handle: RefObject<SpecEditorHandle>;
}

/** The spec, as a form or as YAML. */
export function SpecPanel(
  props: Props & { view: View; onView(view: View): void },
) {
  const t = useT();
  return (
    <Panel
      title={t('form.configuration')}
      actions={
        <ToggleButtonGroup
          exclusive
          size="small"
          aria-label={t('form.view.label')}
          value={props.view}
          onChange={(_, view: View | null) => view && props.onView(view)}
        >
          {(['form', 'yaml'] as const).map(view => (
            <ToggleButton
              key={view}
              value={view}
              sx={{
                px: 2,
                py: 0.5,
                color: 'text.primary',
                textTransform: 'none',
              }}
            >
              {t(`form.view.${view}`)}
            </ToggleButton>
          ))}
        </ToggleButtonGroup>
      }
    >
      <Suspense fallback={<Loading />}>
        {props.view === 'form' ? (
          <DraftEditor {...props} />
        ) : (
          <YamlView {...props} />
        )}
      </Suspense>
    </Panel>
  );
}
