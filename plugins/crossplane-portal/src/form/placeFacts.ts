import {
  valueAt,
  type OfferingDetail,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import type { useT } from '../translation';
import { shortRef } from '../ui/entityRefs';
import type { Fact } from '../ui/Facts';
import type { Draft } from './draft';

/** A namespace as the form offers it: by its environment, where it has one. */
export function namespaceLabel(
  namespace: string,
  { environments }: OfferingDetail,
) {
  const environment = valueAt(environments, [namespace]);
  return environment ? `${environment} (${namespace})` : namespace;
}

/** Where namespaces stand for environments, that is what the choice is called. */
export const namespaceField = ({ environments }: OfferingDetail) =>
  environments ? 'environments.title' : 'form.namespace';

/** What a new resource is called, where it goes and what it is for, under the form's labels. */
export function placeFacts(
  {
    name,
    namespace,
    components,
  }: Pick<Draft, 'name' | 'namespace' | 'components'>,
  offering: OfferingDetail,
  t: ReturnType<typeof useT>,
): Fact[] {
  return [
    [t('form.name'), name.trim() || '—'],
    [
      t(namespaceField(offering)),
      offering.namespaced
        ? namespaceLabel(namespace, offering) || '—'
        : undefined,
    ],
    [t('form.service'), components.map(shortRef).join(', ') || undefined],
  ];
}
