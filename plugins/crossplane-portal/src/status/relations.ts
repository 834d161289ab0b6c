import {
  parseEntityRef,
  RELATION_DEPENDENCY_OF,
  RELATION_DEPENDS_ON,
  stringifyEntityRef,
  type Entity,
} from '@backstage/catalog-model';

/** The refs in a list of an entity's spec, in full. */
function refsInSpec(entity: Entity, field: string): string[] {
  const defaultNamespace = entity.metadata.namespace;
  return [entity.spec?.[field] ?? []].flat().flatMap(ref => {
    try {
      return stringifyEntityRef(
        parseEntityRef(String(ref), { defaultNamespace }),
      );
    } catch {
      // The catalog reports it on the entity's own page.
      return [];
    }
  });
}

function targetsOf(entity: Entity, relation: string): string[] {
  return (entity.relations ?? [])
    .filter(({ type }) => type === relation)
    .map(({ targetRef }) => targetRef);
}

/**
 * The resources that a component itself names. Its relations would also hold those
 * that name the component, and would keep one that has since been unlinked.
 */
export function declaredResources(component: Entity): string[] {
  return refsInSpec(component, 'dependsOn').filter(ref =>
    ref.startsWith('resource:default/'),
  );
}

/** The entities that name a resource. What the resource itself names is fresher in its summary. */
export function declaredDependents(resource: Entity): string[] {
  const own = refsInSpec(resource, 'dependencyOf');
  return targetsOf(resource, RELATION_DEPENDENCY_OF).filter(
    ref => !own.includes(ref),
  );
}

export function dependencies(resource: Entity): string[] {
  return targetsOf(resource, RELATION_DEPENDS_ON);
}
