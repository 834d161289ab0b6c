import {
  Entity,
  RELATION_CHILD_OF,
  RELATION_MEMBER_OF,
  RELATION_OWNED_BY,
  stringifyEntityRef,
} from '@backstage/catalog-model';
import { catalogServiceMock } from '@backstage/plugin-catalog-node/testUtils';
import { readManifests, repoPath } from 'sandbox';

// The people of examples/org, as the catalog and the sign-in of the whole portal know them.

const GROUP_RELATIONS = {
  parent: RELATION_CHILD_OF,
  memberOf: RELATION_MEMBER_OF,
  owner: RELATION_OWNED_BY,
};

/** A real catalog works these out as it processes an entity. */
function withRelations(entity: Entity): Entity {
  return {
    ...entity,
    metadata: { namespace: 'default', ...entity.metadata },
    relations: Object.entries(GROUP_RELATIONS).flatMap(([field, type]) =>
      [entity.spec?.[field] ?? []]
        .flat()
        .map(name => ({ type, targetRef: `group:default/${name}` })),
    ),
  };
}

const entities = (
  readManifests(
    repoPath('examples/org/teams.yaml'),
    repoPath('examples/org/components.yaml'),
  ) as Entity[]
).map(withRelations);

export function groupsOf(userEntityRef: string): string[] {
  const user = entities.find(
    entity => stringifyEntityRef(entity) === userEntityRef,
  );
  if (!user) throw new Error(`examples/org has no ${userEntityRef}`);
  return (user.relations ?? []).map(({ targetRef }) => targetRef);
}

export const orgCatalog = catalogServiceMock.factory({ entities });
