import {
  formatPath,
  type ValuePath,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import { useT } from '../translation';
import { Notice } from '../ui/Notice';
import { hasClashes, type RebasedDraft } from './editDraft';

const MOST_NAMED = 10;

function named(paths: ValuePath[]) {
  const names = [...new Set(paths.map(formatPath))];
  const rest = names.length > MOST_NAMED ? ['…'] : [];
  return {
    fields: [...names.slice(0, MOST_NAMED), ...rest].join(', '),
  };
}

/** What has changed in a resource under an edit, and which of that the edit also changes. */
export function MovedOnNotice({ rebased }: { rebased: RebasedDraft }) {
  const t = useT();
  const { movedOn, replaced, masked } = rebased;
  if (!movedOn.length) return null;
  return (
    <Notice severity={hasClashes(rebased) ? 'warning' : 'info'}>
      <div>{t('form.movedOn.fields', named(movedOn))}</div>
      {replaced.length > 0 && (
        <div>{t('form.movedOn.replaced', named(replaced))}</div>
      )}
      {masked.length > 0 && (
        <div>{t('form.movedOn.masked', named(masked))}</div>
      )}
      {!hasClashes(rebased) && <div>{t('form.movedOn.kept')}</div>}
    </Notice>
  );
}
