/*
 * The catalog shows its entities to whomever its own permissions allow, and
 * knows nothing of `restrictions`. This lets a permission policy hide there what
 * the portal hides.
 */
import type {
  AuthService,
  BackstageCredentials,
  DiscoveryService,
  LoggerService,
} from '@backstage/backend-plugin-api';
import { toError } from '@backstage/errors';
import {
  AuthorizeResult,
  type PermissionCondition,
  type PermissionCriteria,
  type PolicyDecision,
} from '@backstage/plugin-permission-common';
import {
  annotations,
  createPortalClient,
  PLUGIN_ID,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import { LRUCache } from 'lru-cache';

const CATALOG_ENTITY = 'catalog-entity';
const CACHE_MS = 30_000;

/** Without a value, it holds for every entity of the portal's. */
function isOfOffering(value?: string): PermissionCondition {
  return {
    resourceType: CATALOG_ENTITY,
    rule: 'HAS_ANNOTATION',
    params: { annotation: annotations.offering, ...(value && { value }) },
  };
}

function allBut(
  hidden: PermissionCriteria<PermissionCondition>,
): PolicyDecision {
  return {
    result: AuthorizeResult.CONDITIONAL,
    pluginId: 'catalog',
    resourceType: CATALOG_ENTITY,
    conditions: { not: hidden },
  };
}

/**
 * Makes the function with which a permission policy answers `catalog.entity.read`. It
 * leaves out the template, the API and the resources of each offering that the portal
 * hides from the user, and those of all offerings while the portal cannot be asked.
 *
 * @public
 */
export function createHiddenOfferingsDecider(options: {
  auth: AuthService;
  discovery: DiscoveryService;
  logger: LoggerService;
}): (credentials: BackstageCredentials) => Promise<PolicyDecision> {
  const { auth, discovery, logger } = options;

  async function offeringsOf(onBehalfOf: BackstageCredentials) {
    const { token } = await auth.getPluginRequestToken({
      onBehalfOf,
      targetPluginId: PLUGIN_ID,
    });
    const { items } = await createPortalClient({
      baseUrl: () => discovery.getBaseUrl(PLUGIN_ID),
      token: async () => token,
    }).listOfferings();
    return items.map(({ cluster, name }) => `${cluster}/${name}`);
  }

  const hiddenFrom = new LRUCache<string, string[], BackstageCredentials>({
    max: 10_000,
    ttl: CACHE_MS,
    async fetchMethod(_user, _stale, { context: credentials }) {
      // The catalog's entities are made from what a service sees.
      const all = await offeringsOf(await auth.getOwnServiceCredentials());
      const visible = new Set(await offeringsOf(credentials));
      return all.filter(offering => !visible.has(offering));
    },
  });

  return async credentials => {
    if (!auth.isPrincipal(credentials, 'user'))
      return { result: AuthorizeResult.ALLOW };
    const user = credentials.principal.userEntityRef;
    try {
      const hidden = await hiddenFrom.forceFetch(user, {
        context: credentials,
      });
      const [first, ...rest] = hidden.map(isOfOffering);
      return first
        ? allBut({ anyOf: [first, ...rest] })
        : { result: AuthorizeResult.ALLOW };
    } catch (error) {
      logger.warn(
        `Cannot tell which offerings ${user} may see, so the catalog shows none. ${toError(error).message}`,
      );
      return allBut(isOfOffering());
    }
  };
}
