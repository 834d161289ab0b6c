/* Tells the platform team of a `monthly-cost` annotation that gives no price. */
import {
  annotations,
  namespacedName,
  priceOf,
  type JsonObject,
  type XrdAdvice,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import type { Definitions } from '../../index/Definitions';
import { sampleOf } from '../../model/sampleSpec';
import type { PricedResource } from '../../model/cost/sums';
import type { Xrd } from '../../model/xrd';

const SHOWN = 3;

// The released codes have none for an annotation.
const code = 'unknown-keyword';

function adviceFromTrial(definitions: Definitions, xrd: Xrd): XrdAdvice[] {
  const sources = [
    { on: 'the XRD', source: xrd.monthlyCost },
    ...definitions.compositionsOf(xrd).map(({ name, monthlyCost }) => ({
      on: `the Composition ${name}`,
      source: monthlyCost,
    })),
  ];
  return sources.flatMap(({ on, source }) =>
    xrd.versions.flatMap(({ name: version, schema }): XrdAdvice[] => {
      const price =
        source === undefined
          ? undefined
          : priceOf(source, schema, sampleOf(schema) as JsonObject);
      if (price?.type !== 'unknown' || price.ofExpression === 'masked')
        return [];
      const message = `The annotation ${annotations.monthlyCost} on ${on} gives no price for a spec with only the required fields: ${price.problem}.`;
      return [{ code, version, message }];
    }),
  );
}

function adviceFromResources(resources: PricedResource[]): XrdAdvice[] {
  const byProblem = new Map<string, { first: string; count: number }>();
  for (const { summary, price } of resources) {
    if (price.type === 'known' || !price.ofExpression) continue;
    const group = byProblem.get(price.problem) ?? {
      first: namespacedName(summary),
      count: 0,
    };
    group.count++;
    byProblem.set(price.problem, group);
  }
  return [...byProblem]
    .sort(([, a], [, b]) => b.count - a.count)
    .slice(0, SHOWN)
    .map(([problem, { first, count }]) => ({
      code,
      message: `The annotation ${annotations.monthlyCost} gives no price for ${first}${count > 1 ? ` and ${count - 1} more` : ''}: ${problem}.`,
    }));
}

/** `resources` are those of the offering that the caller may read, since a problem can quote a spec. */
export function costAdviceOn(
  definitions: Definitions,
  xrd: Xrd,
  resources: PricedResource[],
): XrdAdvice[] {
  return [
    ...adviceFromTrial(definitions, xrd),
    ...adviceFromResources(resources),
  ];
}
