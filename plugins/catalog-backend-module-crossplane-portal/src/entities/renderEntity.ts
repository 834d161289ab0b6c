import {
  ANNOTATION_LOCATION,
  ANNOTATION_ORIGIN_LOCATION,
  entityEnvelopeSchemaValidator,
  stringifyEntityRef,
  type Entity,
} from '@backstage/catalog-model';
import type { EntitySource, EntityTransformer } from '../extensionPoint';
import type { CatalogConfig } from '../config/readConfig';
import { providerName } from './names';
import { apiEntity, templateEntity } from './offeringEntities';
import { resourceEntity } from './resourceEntity';

const validateEnvelope = entityEnvelopeSchemaValidator();

function entityOf(source: EntitySource, config: CatalogConfig): Entity {
  if (source.kind === 'Resource')
    return resourceEntity(source.resource, config);
  return (source.kind === 'API' ? apiEntity : templateEntity)(
    source.offering,
    config,
  );
}

/** The entity as it is written, or nothing where a transformer leaves it out. */
export async function renderEntity(
  source: EntitySource,
  config: CatalogConfig,
  transformers: EntityTransformer[],
): Promise<Entity | undefined> {
  let entity = entityOf(source, config);
  const ref = stringifyEntityRef(entity);
  for (const transform of transformers) {
    const next = await transform(entity, source);
    if (!next) return undefined;
    // The catalog would refuse the whole batch for one malformed entity.
    validateEnvelope(next);
    if (stringifyEntityRef(next) !== ref) {
      throw new Error(
        `A transformer renamed it to ${stringifyEntityRef(next)}, but the portal links to it by its ref`,
      );
    }
    entity = next;
  }
  const { cluster } =
    source.kind === 'Resource' ? source.resource : source.offering;
  const annotations = {
    [ANNOTATION_LOCATION]: providerName(cluster),
    [ANNOTATION_ORIGIN_LOCATION]: providerName(cluster),
    ...entity.metadata.annotations,
  };
  return { ...entity, metadata: { ...entity.metadata, annotations } };
}
