import {
  dnsName,
  formatPath,
  NO_NAMESPACE,
  referencesIn,
  refusal,
  resourceKey,
  type FieldError,
  type Reference,
  type Refusal,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import type { Access } from '../access/Access';
import { isKnownTo } from '../access/publishing';
import { targetIn } from '../access/targets';
import type { Cluster } from '../index/Cluster';
import { RefusedError } from '../model/errors';
import { objectAt } from '../model/kubeObject';
import { placementOf } from '../model/placement';
import type { Listing } from '../queries/listing/Listing';
import { locationOf, wantedBy, type Plan } from './Plan';

/** Each takes a read of the cluster. */
const MAX_NEW_REFERENCES = 100;

/** Those that the resource has already stay as they are, even if their target has gone. */
function newReferencesOf(plan: Plan): Reference[] {
  if (plan.action !== 'create' && plan.action !== 'update') return [];
  const { schema } = locationOf(plan).placement;
  const under = (root: string) => (reference: Reference) => ({
    ...reference,
    path: [root, ...reference.path],
  });
  const wanted = referencesIn(schema, objectAt(wantedBy(plan), 'spec'));
  if (plan.action === 'create') return wanted.map(under('spec'));
  const had = referencesIn(schema, plan.resource.spec);
  const isNew = ({ offering, name }: Reference) =>
    !had.some(one => one.offering === offering && one.name === name);
  return [
    ...(plan.inputReferences ?? []).map(under('inputs')),
    ...wanted.filter(isNew).map(under('spec')),
  ];
}

/** Refuses a reference to a resource that is not there, or that the caller may not see. Returns warnings. */
export async function checkReferences(
  sources: { cluster: Cluster; listing: Pick<Listing, 'get'> },
  access: Access,
  plan: Plan,
): Promise<string[]> {
  const { cluster, listing } = sources;
  const { namespace } = locationOf(plan).address;
  const references = newReferencesOf(plan);
  const errors: FieldError[] = [];
  const warnings: string[] = [];
  if (references.length > MAX_NEW_REFERENCES)
    throw new RefusedError([
      {
        path: ['spec'],
        ...refusal('too-many-references', { limit: MAX_NEW_REFERENCES }),
      },
    ]);

  for (const { path, offering, name } of references) {
    const xrd = cluster.definitions.xrd(offering);
    const placement = xrd && placementOf(xrd, namespace);
    if (!placement || !isKnownTo(access, cluster, offering)) {
      warnings.push(
        `${formatPath(path)} could not be checked, since there is no offering ${offering} here.`,
      );
      continue;
    }
    const { title } = xrd.summary;
    const refuse = (reason: Refusal) =>
      errors.push({ path: [...path], ...reason });
    if (!access.can('list', targetIn(cluster, offering, namespace))) {
      refuse(refusal('reference-hidden', { offering }));
      continue;
    }
    // Afresh, since a template may have created it a moment ago.
    const object =
      dnsName.safeParse(name).success &&
      (await cluster.portalApi.get(placement.type, placement.namespace, name, {
        metadataOnly: true,
      }));
    const key = resourceKey({
      cluster: cluster.name,
      offering,
      namespace,
      name,
    });
    const pullRequest = listing.get(key)?.summary.pullRequest;
    const isPending = (action: string) =>
      pullRequest?.action === action && pullRequest.state !== 'closed';
    if (!object && isPending('create'))
      warnings.push(
        `${name} does not exist yet: it waits for its pull request.`,
      );
    else if (!object)
      refuse(
        namespace === NO_NAMESPACE
          ? refusal('reference-missing', {
              offering: title,
              name: name.slice(0, 253),
            })
          : refusal('reference-missing-in-namespace', {
              offering: title,
              name: name.slice(0, 253),
              namespace,
            }),
      );
    else if (object.metadata.deletionTimestamp)
      refuse(refusal('reference-being-deleted', { name }));
    else if (isPending('delete'))
      warnings.push(`A pull request would delete ${name}.`);
  }
  if (errors.length) throw new RefusedError(errors);
  return warnings;
}
