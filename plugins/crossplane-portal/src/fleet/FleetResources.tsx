import {
  namespacedName,
  type FleetResource,
  type OfferingFleet,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import { TablePanel } from '../platform/TablePanel';
import { usePaths } from '../routes/usePaths';
import { healthPillStyles } from '../status/badges';
import { useT } from '../translation';
import { shortRef } from '../ui/entityRefs';
import { Note } from '../ui/Note';
import { Pill } from '../ui/Pill';
import { TextLink } from '../ui/TextLink';
import { numbered } from './wording';

/** A resource, with whose it is. */
export function ResourceCell(resource: FleetResource) {
  const paths = usePaths();
  const { owner, environment } = resource;
  return (
    <>
      <TextLink to={paths.resource(resource)}>
        {namespacedName(resource)}
      </TextLink>
      <Note>{[shortRef(owner), environment].filter(Boolean).join(' · ')}</Note>
    </>
  );
}

export function FleetResources({ fleet }: { fleet: OfferingFleet }) {
  const { compositions, resources, gaps } = fleet;
  const t = useT();
  const revisions = new Map(
    compositions.flatMap(one => one.revisions).map(one => [one.name, one]),
  );

  function revisionOf({ revision, composition }: (typeof resources)[number]) {
    if (!revision) return t('fleet.offering.unchosen');
    const known = revisions.get(revision);
    return (
      <>
        {known ? t('fleet.revision', numbered(known)) : t('fleet.goneRevision')}
        {compositions.length > 1 && <Note>{composition}</Note>}
      </>
    );
  }

  function updatesOf({ pinned, readOnly }: (typeof resources)[number]) {
    const updates = t(`fleet.offering.${pinned ? 'pinned' : 'follows'}`);
    return readOnly ? t('fleet.offering.readOnly', { updates }) : updates;
  }

  // With gaps, which the page names, an empty list is not known to be one.
  if (gaps.length && !resources.length) return null;
  return (
    <TablePanel
      title={t('fleet.offering.whoIsOn')}
      none={t('fleet.offering.noResources')}
      items={resources}
      columns={{
        [t('fleet.resource')]: resource => <ResourceCell {...resource} />,
        [t('fleet.offering.revisionColumn')]: revisionOf,
        [t('fleet.offering.updates')]: updatesOf,
        [t('fleet.offering.health')]: ({ health }) => (
          <Pill {...healthPillStyles[health]}>
            {t(`resources.health.${health}`)}
          </Pill>
        ),
      }}
    />
  );
}
