import { setTimeout as sleep } from 'node:timers/promises';
import {
  priceOf,
  type OfferingSummary,
  type Price,
  type Pricing,
  type ResourceDetail,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import type { Cluster } from '../../index/Cluster';
import type { Estimate } from '../../model/cost/AddedEstimator';
import { machineryOf } from '../../model/machinery';
import type { LiveResource } from '../../model/resource';
import { mainSchemaOf, type Xrd } from '../../model/xrd';
import { Estimates } from './Estimates';
import { entryFor, hasPriceList, listPriceOf, SPEC_GONE } from './priceList';

/** A resource's page waits no longer than this for an estimator. A later answer is kept for the next read. */
const PAGE_WAIT_MS = 2000;

export const amountOf = (price?: Price) =>
  price?.type === 'known' ? price.monthly : undefined;

/** The price of one resource: by the annotation that applies to it, or else by the adopter's estimator. */
export class Prices {
  readonly estimates?: Estimates;

  constructor(
    readonly currency: string,
    estimate?: Estimate,
  ) {
    this.estimates = estimate && new Estimates(estimate, currency);
  }

  /** Undefined where nothing prices it. */
  async of(
    cluster: Pick<Cluster, 'definitions' | 'portalApi' | 'objects'>,
    resource: LiveResource,
  ): Promise<Price | undefined> {
    const { definitions } = cluster;
    if (resource.tree.object.gone)
      return this.estimates || hasPriceList(definitions, resource.xrd)
        ? SPEC_GONE
        : undefined;
    const listed = listPriceOf(definitions, resource, resource.spec);
    if (listed || !this.estimates) return listed;
    const late: Price = {
      type: 'unknown',
      problem: 'the estimator has yet to answer',
    };
    return Promise.race([
      this.estimates.of(cluster, resource),
      sleep(PAGE_WAIT_MS, late, { ref: false }),
    ]);
  }

  async forDetail(
    cluster: Pick<Cluster, 'definitions' | 'portalApi' | 'objects'>,
    resource: LiveResource,
  ): Promise<Pick<ResourceDetail, 'cost' | 'pricing'>> {
    const { currency } = this;
    const price = await this.of(cluster, resource);
    const machinery = machineryOf(resource.placement.shape, resource.spec);
    const entry = entryFor(cluster.definitions, resource.xrd, machinery);
    return {
      cost: price && { currency, monthly: amountOf(price) },
      pricing:
        entry.type === 'expression'
          ? { currency, expression: entry.expression }
          : undefined,
    };
  }

  /** The expressions for a request that names one of these Compositions, or none. */
  forForm(
    { definitions }: Pick<Cluster, 'definitions'>,
    xrd: Xrd,
    compositions: string[],
  ): Pricing[] {
    return [undefined, ...compositions].flatMap(composition => {
      const entry = entryFor(
        definitions,
        xrd,
        composition ? { compositionRef: { name: composition } } : {},
      );
      return entry.type === 'expression'
        ? { currency: this.currency, composition, expression: entry.expression }
        : [];
    });
  }

  /** What a request costs that sets nothing, where the annotations can tell. */
  ofDefaults(
    { definitions }: Pick<Cluster, 'definitions'>,
    offering: string,
  ): OfferingSummary['defaultCost'] {
    const xrd = definitions.xrd(offering);
    const schema = xrd && mainSchemaOf(xrd);
    const entry = xrd && entryFor(definitions, xrd, {});
    if (!schema || entry?.type !== 'expression') return undefined;
    const monthly = amountOf(priceOf(entry.expression, schema, {}));
    return monthly === undefined
      ? undefined
      : { currency: this.currency, monthly };
  }
}
