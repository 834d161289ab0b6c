import { createHash } from 'node:crypto';
import type { Entity } from '@backstage/catalog-model';
import {
  EntityPolicies,
  FieldFormatEntityPolicy,
  parseEntityRef,
} from '@backstage/catalog-model';
import { resourceEntityRef } from './entityName';

const db = {
  cluster: 'local',
  offering: 'dbinstances.database.example.org',
  namespace: 'team-a',
  name: 'db1',
};

describe('resourceEntityRef', () => {
  it('is the name and twelve digits of the hash of the key', () => {
    const hash = createHash('sha256')
      .update('local/dbinstances.database.example.org/team-a/db1')
      .digest('hex');
    expect(resourceEntityRef(db)).toBe(
      `resource:default/db1-${hash.slice(0, 12)}`,
    );
    expect(resourceEntityRef(db)).toBe('resource:default/db1-3ab62f6aeee2');
  });

  it('tells apart names that differ only past the cut, and stays valid', async () => {
    const refs = ['a', 'b'].map(end =>
      resourceEntityRef({
        ...db,
        name: `${'x'.repeat(49)}-${'y'.repeat(12)}${end}`,
      }),
    );
    expect(refs[0]).not.toBe(refs[1]);
    for (const ref of refs) {
      const entity: Entity = {
        apiVersion: 'backstage.io/v1alpha1',
        kind: 'Resource',
        metadata: { name: parseEntityRef(ref).name },
      };
      await expect(
        EntityPolicies.allOf([new FieldFormatEntityPolicy()]).enforce(entity),
      ).resolves.toBe(entity);
    }
  });
});
