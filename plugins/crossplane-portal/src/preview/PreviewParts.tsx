import type { Preview } from '@crossplane-portal/plugin-crossplane-portal-common';
import { useT } from '../translation';
import { Note } from '../ui/Note';
import { Notice } from '../ui/Notice';
import { Losses } from './Losses';
import { PartList, partTitle } from './PartList';
import type { Previewing } from './usePreview';
import { partsToBe } from './verdict';

interface Props {
  preview: Preview;
  isNew: boolean;
  /** For a change that has ended: says what was expected, rather than what will be. */
  past?: boolean;
}

/** Only a complete preview can say that anything stays as it is. */
function Rest({ preview, isNew, past }: Props) {
  const t = useT();
  if (preview.state !== 'complete' || preview.fatal) return null;
  const words = past ? 'preview.past' : 'preview';
  const kept = partsToBe(preview, 'keep').length;
  const nothingHappens = kept === preview.parts.length;
  if (!nothingHappens && !kept) return null;
  return (
    <Note>
      {nothingHappens
        ? t(`${words}.${isNew ? 'empty' : 'unchanged'}`)
        : t(`${words}.kept`, { count: kept })}
    </Note>
  );
}

/** What a preview says of a resource's parts, worst first. */
export function PreviewParts(
  props: Props & { previewing?: Previewing; onRetry?(): void },
) {
  const { preview, past, previewing, onRetry } = props;
  const t = useT();
  const words = past ? 'preview.past' : 'preview';
  return (
    <>
      {preview.fatal && (
        <Notice severity="error" title={t('preview.fatal')}>
          {preview.fatal}
        </Notice>
      )}
      {preview.state !== 'complete' && (
        <Notice
          severity="warning"
          title={t(`${words}.${preview.state}`)}
          onRetry={onRetry}
        >
          {preview.reason}
        </Notice>
      )}
      {preview.destructive && (
        <Losses preview={preview} past={past} previewing={previewing} />
      )}
      {preview.parts.map(
        (part, index) =>
          part.refusal && (
            <Notice
              key={index}
              severity="error"
              title={t('preview.invalid', { part: partTitle(part) })}
            >
              {part.refusal}
            </Notice>
          ),
      )}
      <PartList
        title={t(`${words}.update`)}
        parts={partsToBe(preview, 'update')}
      />
      <PartList
        title={t(`${words}.create`)}
        parts={partsToBe(preview, 'create')}
      />
      <Rest {...props} />
    </>
  );
}
