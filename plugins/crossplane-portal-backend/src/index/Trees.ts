import {
  NO_NAMESPACE,
  type ResourceAddress,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import type { IndexedObject } from '../model/IndexedObject';
import {
  secretCandidatesOf,
  type SecretCandidate,
} from '../model/secretCandidates';
import type { Tree } from '../model/tree';
import { buildTree } from './buildTree';
import type { Cluster } from './Cluster';

/** Which of a cluster's objects is part of which, and which resource each stands for. It keeps nothing itself. */
export class Trees {
  constructor(
    private readonly cluster: Pick<
      Cluster,
      'name' | 'definitions' | 'owners' | 'objects'
    >,
  ) {}

  /** The resource that an XR or claim is. A claimed XR is its claim's. */
  addressOf(object: IndexedObject): ResourceAddress | undefined {
    const xrd = this.cluster.objects.defined(object)?.xrd;
    if (!xrd) return undefined;
    const { namespace = NO_NAMESPACE, name } =
      (xrd.claim && object.claim) || object;
    return {
      cluster: this.cluster.name,
      offering: xrd.summary.name,
      namespace,
      name,
    };
  }

  /** The XR that controls an object. */
  parentOf(object: IndexedObject): IndexedObject | undefined {
    return this.cluster.objects.compositeByUid(object.controllerUid);
  }

  /** The indexed tree under an object, which may be fresher than the index's own copy of it. */
  under(root: IndexedObject): Tree {
    return buildTree(root, this.cluster.objects);
  }

  at({ offering, namespace, name }: ResourceAddress): Tree | undefined {
    const { definitions, owners, objects } = this.cluster;
    const xrd = definitions.xrd(offering);
    if (!xrd || !owners.covers(namespace)) return undefined;
    const scoped = namespace === NO_NAMESPACE ? undefined : namespace;
    const root = objects
      .defined((scoped && xrd.claim) || xrd.composite)
      ?.collection.get(scoped, name);
    return root && !(xrd.claim && root.claim) ? this.under(root) : undefined;
  }

  /** Every Secret that a tree names, the resource's own first. */
  secretsOf(tree: Tree): SecretCandidate[] {
    return secretCandidatesOf(
      tree,
      object => this.cluster.objects.defined(object)?.xrd,
    );
  }
}
