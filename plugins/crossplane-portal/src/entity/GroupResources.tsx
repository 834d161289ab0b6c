import { stringifyEntityRef, type Entity } from '@backstage/catalog-model';
import { useIsPartial } from '../api/hooks';
import { useResourceList } from '../api/resourceHooks';
import { RequestButton } from '../resourceList/RequestButton';
import { ResourceList } from '../resourceList/ResourceList';
import { useT } from '../translation';
import { PageHeading } from '../ui/PageHeading';
import { Empty } from '../ui/states';

/** The resources that a group owns, with their cost. */
export function GroupResources({ entity }: { entity: Entity }) {
  const t = useT();
  const filter = { owner: stringifyEntityRef(entity) };
  const isPartial = useIsPartial();
  return (
    <>
      <PageHeading
        title={t('entity.ownedBy', {
          name: entity.metadata.title ?? entity.metadata.name,
        })}
        actions={<RequestButton />}
      />
      <ResourceList
        query={useResourceList(filter)}
        filter={filter}
        empty={
          <Empty
            title={t(
              isPartial ? 'resources.list.noneKnown' : 'entity.ownsNone',
            )}
            description={t('entity.ownsNoneHint')}
          />
        }
      />
    </>
  );
}
