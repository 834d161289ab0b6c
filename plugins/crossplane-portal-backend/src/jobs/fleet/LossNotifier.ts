import { createHash } from 'node:crypto';
import {
  namespacedName,
  parseResourceKey,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import type { PortalIndex } from '../../index/PortalIndex';
import { discover } from '../../kube/discovery';
import { hasStatus } from '../../kube/KubeError';
import { LossWatch, type DroppedPart } from '../../model/fleet/LossWatch';
import { counted, revisionWords, someOf } from '../../model/fleet/wording';
import { objectKey } from '../../model/kinds';
import { composedIn, type Tree } from '../../model/tree';
import type {
  LostPart,
  LostParts,
  RevisionAt,
} from '../../store/fleet/LostParts';
import type { FleetNotices } from './FleetNotices';

const MAX_NAMED = 5;

/** Tells the platform team when resources lose parts as they get another revision, whatever brought them that. */
export class LossNotifier {
  readonly #watch = new LossWatch();
  readonly #dropped: { part: DroppedPart; lost: LostPart }[] = [];

  constructor(
    private readonly options: {
      index: PortalIndex;
      lostParts: LostParts;
      notices: FleetNotices;
      /** For how long losses are gathered into one notice. */
      settleMs: number;
    },
  ) {
    options.index.events.on('tree', (key, tree) => this.#observe(key, tree));
  }

  async tick(now: number): Promise<void> {
    const { lostParts, settleMs } = this.options;
    while (this.#dropped.length) {
      const [{ part, lost }] = this.#dropped;
      if (await this.#isDeleted(lost.cluster, part))
        await lostParts.add(lost, now);
      this.#dropped.shift();
    }
    for (const where of await lostParts.untold(now - settleMs)) {
      if (!(await lostParts.mark(where, true))) continue;
      await this.#tell(where).catch(async error => {
        await lostParts.mark(where, false);
        throw error;
      });
    }
  }

  #observe(key: string, root: Tree | undefined): void {
    const tree = root && composedIn(root);
    for (const part of this.#watch.observe(key, tree, Date.now())) {
      const revision = tree?.object.composition?.revision;
      if (!revision) continue;
      const lost = {
        cluster: key.split('/')[0],
        revision,
        uid: tree.object.uid,
        part: createHash('sha256').update(objectKey(part.ref)).digest('hex'),
        kind: part.ref.kind.slice(0, 253),
        resource: key,
      };
      this.#dropped.push({ part, lost });
    }
  }

  /** Crossplane forgets a part whose kind changes without deleting it. One that cannot be read is taken to be deleted, as all others are. */
  async #isDeleted(cluster: string, { ref, uid }: DroppedPart) {
    const { portalApi } = this.options.index.cluster(cluster);
    try {
      const type = await discover(portalApi, ref);
      const namespace = type.namespaced ? ref.namespace : undefined;
      const found = await portalApi.get(type, namespace, ref.name, {
        metadataOnly: true,
      });
      const { metadata } = found ?? {};
      return (
        !metadata ||
        !!metadata.deletionTimestamp ||
        metadata.uid !== (uid ?? metadata.uid)
      );
    } catch (error) {
      // A kind that is not served has had no object.
      return !!uid || !hasStatus(error, 404);
    }
  }

  async #tell(where: RevisionAt): Promise<void> {
    const { index, lostParts, notices } = this.options;
    const losses = await lostParts.of(where);
    const resources = losses?.resources.flatMap(
      key => parseResourceKey(key) ?? [],
    );
    if (!losses || !resources?.length) return;
    const { cluster, revision: name } = where;
    const revision = index
      .findCluster(cluster)
      ?.definitions.revisions.get(undefined, name);
    const words = revision
      ? `${revisionWords(revision)} of ${revision.composition}`
      : name;
    await notices.send({
      id: `lost:${cluster}:${name}`,
      title: `${counted(resources.length, 'resource')} lost parts on moving to ${words}`,
      description: `On the cluster ${cluster}, Crossplane deleted parts (${someOf(losses.kinds, MAX_NAMED)}) of ${someOf(resources.map(namespacedName), MAX_NAMED)}. They may be ready all the same, with new credentials or without their data.`,
      link: links => links.fleet(resources[0]),
    });
  }
}
