import { NotFoundError } from '@backstage/errors';
import {
  refusal,
  hasHint,
  NO_NAMESPACE,
  type EndpointPart,
  type JsonSchema,
  type OfferingAddress,
  type OfferingDetail,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import type { Access } from '../access/Access';
import type { PermissionTarget } from '../access/permissionRules';
import { isOfferedTo, isShownTo, notOffered } from '../access/publishing';
import { targetIn, targetOf } from '../access/targets';
import type { Cluster } from '../index/Cluster';
import { findOffering } from '../index/findOffering';
import type { PortalIndex } from '../index/PortalIndex';
import { coded } from '../model/errors';
import { unmetNeedOf, type Installed } from '../model/offering/needs';
import { presetsFor } from '../model/offering/presets';
import { placementOf } from '../model/placement';
import { routeOf } from '../model/route';
import { secretInputsOf } from '../model/secretInputs';
import type { Xrd } from '../model/xrd';
import type { Prices } from './cost/Prices';
import { namespacesFor } from './offerings';
import { requestContextOf } from './requestContext';

type Query = EndpointPart<'getOffering', 'query'>;

/** A namespace's labels and annotations leave the backend only where an author's hint asks for them. */
function contextFor(
  cluster: Cluster,
  access: Access,
  schema: JsonSchema,
  namespace: string,
) {
  const context = requestContextOf(cluster, access, namespace);
  return JSON.stringify(schema).includes('namespaceObject')
    ? context
    : { ...context, namespaceObject: null };
}

/** All that a form needs. The XRD need not be in the cluster. */
export function describeOffering(
  sources: {
    cluster: Cluster;
    prices: Pick<Prices, 'forForm'>;
    installed: Installed;
  },
  access: Access,
  xrd: Xrd,
  query: Query & {
    mayCreate(target: PermissionTarget, composition?: string): boolean;
  },
): OfferingDetail {
  const { cluster, prices, installed } = sources;
  const { name: offering, namespaced } = xrd.summary;
  // Any namespace gives the same placement.
  const placement = placementOf(
    xrd,
    namespaced ? 'default' : NO_NAMESPACE,
    query.version,
  );
  if (query.version && !placement)
    throw coded(
      NotFoundError,
      refusal('no-such-version', { offering, version: query.version }),
    );
  const schema = placement?.schema ?? { type: 'object' };

  const allowedIn = (namespace: string, composition?: string) =>
    query.mayCreate(targetIn(cluster, offering, namespace), composition);
  // An admin may use any, and `kube-system` should not be what they meet first.
  const distanceOf = (namespace: string) => {
    const owners = cluster.owners.of(namespace);
    if (access.isIn(owners)) return 0;
    return owners.length ? 1 : 2;
  };
  const namespaces = namespacesFor(cluster, xrd.summary)
    .filter(namespace => allowedIn(namespace))
    .sort((a, b) => distanceOf(a) - distanceOf(b));
  const considered = query.namespace ? [query.namespace] : namespaces;
  const compositions = cluster.definitions
    .compositionsOf(xrd)
    .filter(
      ({ name }) =>
        name === (xrd.enforcedComposition ?? name) &&
        considered.some(namespace => allowedIn(namespace, name)),
    )
    .map(({ name, title, description, needs }) => ({
      name,
      title,
      description,
      default: name === xrd.defaultComposition,
      enforced: name === xrd.enforcedComposition,
      problem: unmetNeedOf(needs, installed),
    }));

  // Only a direct write can store a value in a Secret.
  const storesSecrets =
    !considered.length ||
    considered.some(
      namespace =>
        routeOf(cluster.config.delivery, { offering, namespace }).type ===
        'direct',
    );
  const environments = namespaces.flatMap(namespace => {
    const environment = cluster.owners.environmentOf(namespace);
    return environment ? [[namespace, environment]] : [];
  });
  const presets = presetsFor(schema, xrd.presets).entries;
  const [only] = considered.length === 1 ? considered : [];
  const hasContext =
    only &&
    hasHint(schema, 'x-ui-default') &&
    (allowedIn(only) || access.can('read', targetIn(cluster, offering, only)));

  return {
    ...xrd.summary,
    cluster: cluster.name,
    version: placement?.version.name ?? xrd.summary.version,
    canCreate: namespaces.length > 0,
    schema,
    guide: xrd.guide,
    maxNameLength: placement?.version.maxNameLength ?? 63,
    compositions,
    namespaces,
    secretInputs: storesSecrets
      ? secretInputsOf(schema).map(({ path }) => path)
      : [],
    pricing: prices.forForm(
      cluster,
      xrd,
      compositions.map(({ name }) => name),
    ),
    presets: presets.length ? presets : undefined,
    environments: environments.length
      ? Object.fromEntries(environments)
      : undefined,
    context: hasContext ? contextFor(cluster, access, schema, only) : undefined,
  };
}

export async function getOffering(
  { index, prices }: { index: PortalIndex; prices: Pick<Prices, 'forForm'> },
  access: Access,
  address: OfferingAddress,
  query: Query,
): Promise<OfferingDetail> {
  access.require('list', address);
  const found = findOffering(index, address).cluster;
  const installed =
    found.reachability.status.state === 'connected'
      ? await found.installations.read()
      : {};
  // It may have changed during that wait.
  const { cluster, xrd } = findOffering(index, address);
  // Whoever has one of its resources needs the schema to edit that.
  const hasOne = () =>
    cluster.resources
      .values()
      .some(
        resource =>
          resource.summary.offering === address.offering &&
          access.can('read', targetOf(resource)),
      );
  if (!isShownTo(access, xrd.summary) && !hasOne())
    throw notOffered(cluster.name, xrd.summary);

  const isOffered = isOfferedTo(access, xrd.summary);
  return {
    ...describeOffering({ cluster, prices, installed }, access, xrd, {
      ...query,
      mayCreate: (target, composition) =>
        isOffered && access.can('create', target, composition),
    }),
    problem: cluster.offerings.get(address.offering)?.problem,
  };
}
