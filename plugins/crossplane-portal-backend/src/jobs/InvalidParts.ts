import type { LoggerService } from '@backstage/backend-plugin-api';
import { toError } from '@backstage/errors';
import pLimit from 'p-limit';
import type { Cluster } from '../index/Cluster';
import type { PortalIndex } from '../index/PortalIndex';
import {
  isRequestedValue,
  needsEvents,
} from '../model/cause/rules/invalidChild';
import { faultIn, isBehind } from '../model/health/health';
import { objectAt } from '../model/kubeObject';
import { placementOf } from '../model/placement';
import type { Resource } from '../model/resource';
import type { Tree } from '../model/tree';
import { readEvents } from '../queries/events';
import { CONCURRENT_READS } from '../queries/visibleTree';

/** The event with the reason may come a little after the condition. */
const RETRIES_MS = [1000, 3000, 15_000];

interface Inquiry {
  uid: string;
  /** What was asked about: the spec's generation and the error. */
  occasion: string;
  timer?: NodeJS.Timeout;
}

/**
 * Finds out whose value makes a part invalid. That takes the spec and an event,
 * which the index lacks, so they are read when the error or the spec changes.
 * Only the answer is kept, and every view takes the actor from it.
 */
export class InvalidParts {
  readonly #inquiries = new Map<string, Inquiry>();
  readonly #limit = pLimit(CONCURRENT_READS);
  readonly #onTree = (key: string) => this.#consider(key);

  constructor(
    private readonly index: PortalIndex,
    private readonly logger: LoggerService,
  ) {
    index.events.on('tree', this.#onTree);
    for (const { key } of index.resources()) this.#consider(key);
  }

  stop(): void {
    this.index.events.off('tree', this.#onTree);
    for (const { timer } of this.#inquiries.values()) clearTimeout(timer);
    this.#inquiries.clear();
  }

  #consider(key: string): void {
    const cluster = this.index.cluster(key.slice(0, key.indexOf('/')));
    const resource = cluster.resources.get(key);
    const known = this.#inquiries.get(key);
    const tree =
      resource?.trouble?.code === 'invalid-child'
        ? cluster.trees.at(resource.summary)
        : undefined;
    const fault = tree && faultIn(tree);
    if (!resource || !tree || !fault) {
      clearTimeout(known?.timer);
      this.#inquiries.delete(key);
      if (known) cluster.judgements.attribute(known.uid, false);
      return;
    }

    const { uid, generation } = tree.object;
    const { stale } = resource.summary;
    const occasion = `${uid} ${generation} ${stale} ${fault.object.verdict.message}`;
    // An error from before the last edit says nothing of the new spec.
    if (known?.occasion === occasion || isBehind(fault.object)) return;
    clearTimeout(known?.timer);
    const inquiry: Inquiry = { uid, occasion };
    this.#inquiries.set(key, inquiry);

    const ask = async (attempt: number) => {
      const isCurrent = () => this.#inquiries.get(key) === inquiry;
      const requested = await this.#limit(
        () => isCurrent() && this.#read(cluster, resource, tree, fault),
      ).catch(error => {
        this.logger.warn(
          `Cannot read why a part of ${key} is invalid: ${toError(error).message}`,
        );
      });
      if (!isCurrent()) return;
      if (requested !== undefined) cluster.judgements.attribute(uid, requested);
      if (!requested && attempt < RETRIES_MS.length)
        inquiry.timer = setTimeout(ask, RETRIES_MS[attempt], attempt + 1);
    };
    if (!stale) void ask(0);
  }

  async #read(
    { portalApi, definitions, objects }: Cluster,
    { summary: { offering, namespace, name } }: Resource,
    tree: Tree,
    fault: Tree,
  ): Promise<boolean> {
    const xrd = definitions.xrd(offering);
    const placement = xrd && placementOf(xrd, namespace);
    const object =
      placement &&
      (await portalApi.get(placement.type, placement.namespace, name));
    if (!object) return false;
    const { message = '' } = fault.object.verdict;
    // Nothing of these is shown, so they need no scrubbing.
    const { events } = needsEvents(message)
      ? await readEvents(
          { callerApi: portalApi, objects },
          { tree, scrub: text => text },
          [fault.object],
        )
      : { events: [] };
    return isRequestedValue(message, events, objectAt(object.json, 'spec'));
  }
}
