import { namespacedName } from '@crossplane-portal/plugin-crossplane-portal-common';
import { useContext, useEffect } from 'react';
import { useClusters, useOfferings } from '../../api/hooks';
import { useResourceList } from '../../api/resourceHooks';
import { useT } from '../../translation';
import { SelectInput } from '../inputs';
import {
  PlaceContext,
  useEditor,
  useValue,
  type FieldProps,
  type Place,
} from './context';
import { FieldFrame, valueAsLine } from './FieldFrame';
import { clearedValue } from './specEdits';
import { StringField } from './StringField';

type Props = FieldProps & { offering: string };

function Picker({ offering, place, ...props }: Props & { place: Place }) {
  const { path, required, rowActions } = props;
  const t = useT();
  const editor = useEditor();
  const value = valueAsLine(useValue(props) ?? undefined);
  const {
    data,
    error,
    isPlaceholderData,
    hasNextPage,
    isFetching,
    fetchNextPage,
  } = useResourceList({ ...place, offering });
  useEffect(() => {
    if (hasNextPage && !isFetching && !error) void fetchNextPage();
  }, [hasNextPage, isFetching, error, fetchNextPage]);
  const offerings = useOfferings().data?.items;
  const title = offerings?.find(
    ({ cluster, name }) => cluster === place.cluster && name === offering,
  )?.title;
  const isUnread = useClusters().data?.some(
    ({ name, state }) => name === place.cluster && state !== 'connected',
  );

  const items = (isPlaceholderData ? [] : (data?.pages ?? [])).flatMap(
    page => page.items,
  );
  // A misspelt hint, or a list that cannot be had, must not keep anyone from filling in the form.
  if (!items.length && (error || isUnread || (data && offerings && !title)))
    return <StringField {...props} masked={false} />;

  const choices = items.filter(
    ({ health, uid, pullRequest }) =>
      health !== 'deleting' && (uid || pullRequest?.state !== 'closed'),
  );
  const isWhole = !!data && !isPlaceholderData && !hasNextPage;
  const isListed = choices.some(({ name }) => name === value);
  let blank: string = t(required ? 'form.field.choose' : 'form.field.notSet');
  if (!isWhole) blank = t('form.reference.loading');
  else if (!choices.length)
    blank = t('form.reference.none', { title: title ?? offering });
  return (
    <FieldFrame
      {...props}
      error={
        value && isWhole && !isUnread && !isListed
          ? t('form.reference.missing', {
              name: namespacedName({ ...place, name: value }),
            })
          : undefined
      }
    >
      {input => (
        <SelectInput
          input={input}
          value={value}
          options={[
            { value: '', label: blank },
            ...(value && !isListed ? [{ value, label: value }] : []),
            ...choices.map(({ name, health }) => ({
              value: name,
              label:
                health === 'ready'
                  ? name
                  : `${name} (${t(`resources.health.${health}`)})`,
            })),
          ]}
          onChange={next =>
            editor.write(path, next || clearedValue(path, !!rowActions))
          }
        />
      )}
    </FieldFrame>
  );
}

/** A live choice among the resources of another offering, in the same namespace. */
export function ReferenceField(props: Props) {
  const t = useT();
  const place = useContext(PlaceContext);
  const value = valueAsLine(useValue(props) ?? undefined);
  if (place?.namespace) return <Picker {...props} place={place} />;
  if (!place) return <StringField {...props} masked={false} />;
  return (
    <FieldFrame {...props}>
      {input => (
        <SelectInput
          input={{ ...input, disabled: true }}
          value={value}
          options={[{ value, label: value || t('form.reference.noNamespace') }]}
          onChange={() => {}}
        />
      )}
    </FieldFrame>
  );
}
