import type { AuthService } from '@backstage/backend-plugin-api';
import {
  RELATION_CHILD_OF,
  RELATION_MEMBER_OF,
  type Entity,
} from '@backstage/catalog-model';
import { ServiceUnavailableError } from '@backstage/errors';
import type { CatalogService } from '@backstage/plugin-catalog-node';
import { refusal } from '@crossplane-portal/plugin-crossplane-portal-common';
import { LRUCache } from 'lru-cache';
import { coded } from '../model/errors';

const related = (entity: Entity | undefined, relation: string) =>
  (entity?.relations ?? [])
    .filter(({ type }) => type === relation)
    .map(({ targetRef }) => targetRef.toLowerCase());

/** Adds parent groups, which a Backstage identity does not list. */
export class Groups {
  readonly #parents: LRUCache<string, string[]>;

  constructor(
    private readonly catalog: CatalogService,
    private readonly auth: AuthService,
  ) {
    this.#parents = new LRUCache({
      max: 10_000,
      ttl: 30_000,
      // The last known answer carries a caller through an outage of the catalog.
      allowStaleOnFetchRejection: true,
      ignoreFetchAbort: true,
      fetchMethod: async (ref, _stale, { options }) => {
        const group = await this.#entity(ref);
        // The catalog may still be ingesting it.
        if (!group) options.ttl = 3_000;
        return related(group, RELATION_CHILD_OF);
      },
    });
  }

  /** A user's groups and their parents as the catalog has them now, or undefined if it has no such user. */
  async ofUser(ref: string): Promise<string[] | undefined> {
    const user = await this.#entity(ref).catch(() => {
      throw coded(
        ServiceUnavailableError,
        refusal('catalog-unreachable-for-user', { user: ref }),
      );
    });
    return user && this.withParents(related(user, RELATION_MEMBER_OF));
  }

  async #entity(ref: string) {
    return this.catalog.getEntityByRef(ref, {
      credentials: await this.auth.getOwnServiceCredentials(),
    });
  }

  async withParents(refs: string[]): Promise<string[]> {
    const all = new Set<string>();
    const add = async (ref: string): Promise<void> => {
      if (all.has(ref)) return;
      all.add(ref);
      if (!ref.startsWith('group:')) return;
      // Restrictions name groups too, so going on without the parents could widen access.
      const parents = await this.#parents.fetch(ref).catch(() => undefined);
      if (!parents)
        throw coded(
          ServiceUnavailableError,
          refusal('catalog-unreachable-for-group', { group: ref }),
        );
      await Promise.all(parents.map(add));
    };
    await Promise.all(refs.map(ref => add(ref.toLowerCase())));
    return [...all].sort();
  }
}
