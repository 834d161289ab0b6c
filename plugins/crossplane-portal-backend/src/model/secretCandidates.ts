/*
 * Which Secrets may hold a resource's connection. Whoever edits an XR can make
 * it name any Secret, so a name is only a candidate until secretOwnership.ts
 * has judged what is found there.
 */
import {
  dnsLabel,
  dnsName,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import type { IndexedObject } from './IndexedObject';
import { kindKey } from './kinds';
import type { Branch, Tree } from './tree';
import type { Xrd } from './xrd';

/** A place to look for a connection Secret, with what one found there must prove. */
export interface SecretCandidate {
  namespace: string;
  name: string;
  /**
   * It must be controlled by the very object that names it. Any descendant
   * would not do: a user could then name an operator's superuser Secret.
   */
  controllerUid: string;
  /**
   * Set where the XRD names it, which no user can. It may then have that object as its only
   * owner and no controller, as Azure Service Operator leaves its Secrets.
   */
  namedByXrd?: boolean;
  /** It must be no older than any object above it, or it was adopted rather than created. */
  notBefore: string;
  /** Each XRD above it may limit the keys that are offered. */
  keyLimits: string[][];
  /** The keys that the nearest XRD declares to be no secret. */
  plainKeys?: string[];
  /** The UID of the nearest XR or claim. */
  resourceUid: string;
}

interface Lineage extends Pick<
  SecretCandidate,
  'notBefore' | 'keyLimits' | 'resourceUid'
> {
  xrd?: Xrd;
}

function operatorSecretsOf(
  xrd: Xrd | undefined,
  object: IndexedObject,
): string[] {
  const prefix = `${kindKey(object)}/`;
  const patterns =
    xrd?.operatorSecrets.filter(entry => entry.startsWith(prefix)) ?? [];
  return patterns.map(entry =>
    entry.slice(prefix.length).replaceAll('{name}', object.name),
  );
}

/** Every Secret that the tree names, the resource's own first. */
export function secretCandidatesOf(
  tree: Tree,
  xrdOf: (object: IndexedObject) => Xrd | undefined,
): SecretCandidate[] {
  const home = tree.object.namespace;

  function visit(
    { object, children }: Branch,
    above: Lineage,
  ): SecretCandidate[] {
    if (!object) return [];
    const xrd = xrdOf(object);
    const lineage = {
      resourceUid: xrd ? object.uid : above.resourceUid,
      notBefore:
        object.createdAt > above.notBefore ? object.createdAt : above.notBefore,
      keyLimits: xrd?.connectionKeys
        ? [...above.keyLimits, xrd.connectionKeys]
        : above.keyLimits,
    };
    const named: { name: string; namespace?: string; namedByXrd?: true }[] = [
      ...(object.secret ? [object.secret] : []),
      ...children
        .filter(({ gap }) => gap?.reason === 'secret')
        .map(({ ref }) => ref),
      ...operatorSecretsOf(above.xrd, object).map(name => ({
        name,
        namedByXrd: true as const,
      })),
    ];
    const own = named.flatMap(({ name, namespace: elsewhere, namedByXrd }) => {
      const namespace = object.namespace ?? elsewhere;
      if (!namespace || (home && namespace !== home)) return [];
      return [
        {
          namespace,
          name,
          controllerUid: object.uid,
          namedByXrd,
          plainKeys: (xrd ?? above.xrd)?.plainKeys,
          ...lineage,
        },
      ];
    });
    return [
      ...own,
      ...children.flatMap(child =>
        visit(child, { ...lineage, xrd: xrd ?? above.xrd }),
      ),
    ];
  }

  return visit(tree, {
    notBefore: '',
    keyLimits: [],
    resourceUid: tree.object.uid,
  });
}

/** Bounds the reads that one resource's references can cause. */
export const MAX_SECRETS = 50;

export function isValidSecretRef({
  name,
  namespace,
}: {
  name: string;
  namespace?: string;
}): boolean {
  return (
    dnsName.safeParse(name).success && dnsLabel.safeParse(namespace).success
  );
}
