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

function userOf(userEntityRef: string): Entity {
  const user = entities.find(
    entity => stringifyEntityRef(entity) === userEntityRef,
  );
  if (!user) throw new Error(`examples/org has no ${userEntityRef}`);
  return user;
}

export function groupsOf(userEntityRef: string): string[] {
  const { relations = [] } = userOf(userEntityRef);
  return relations.map(({ targetRef }) => targetRef);
}

/** Has a user in no group while `work` runs, for every instance of this worker. */
export async function withoutGroups<Result>(
  userEntityRef: string,
  work: () => Promise<Result>,
): Promise<Result> {
  const user = userOf(userEntityRef);
  const { relations } = user;
  user.relations = [];
  try {
    return await work();
  } finally {
    user.relations = relations;
  }
}

export const orgCatalog = catalogServiceMock.factory({ entities });
