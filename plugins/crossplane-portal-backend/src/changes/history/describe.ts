/*
 * What is recorded of a change before it is delivered.
 */
import {
  REDACTED,
  valueAt,
  withDefaults,
  type ChangeCost,
  type FieldPath,
  type JsonObject,
  type Preview,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import type { ClusterAsCaller } from '../../access/impersonation';
import type { ChangeRecord, Order, Pending } from '../../model/history/records';
import { diffOf, maskedSpec, settingsOf } from '../../model/history/settings';
import { objectAt } from '../../model/kubeObject';
import { redactedPathsIn } from '../../model/redaction';
import { amountOf, type Prices } from '../../queries/cost/Prices';
import { costOfChange } from '../costOfChange';
import type { Intent } from '../Intent';
import {
  locationOf,
  wantedBy,
  type ComposedPlan,
  type Plan,
  type UpdatePlan,
} from '../Plan';
import { lossesOf } from './lossesOf';

/** The masked values that an edit brings, whether or not they differ from those there, which nobody may learn. */
export function secretsWrittenBy(plan: UpdatePlan): FieldPath[] {
  const { placement, spec: live, scrub } = plan.resource;
  const wanted = wantedBy(plan);
  const masked = maskedSpec(placement, objectAt(wanted, 'spec'), plan.scrub);
  const kept = new Set(
    redactedPathsIn(maskedSpec(placement, live, scrub), []).map(path =>
      valueAt(live, path),
    ),
  );
  return plan.edits
    .flatMap(({ path }) =>
      redactedPathsIn(valueAt({ spec: masked }, path), path),
    )
    .filter(path => {
      const value = valueAt(wanted, path);
      return !kept.has(value) || plan.typedSecrets?.includes(String(value));
    });
}

/** `after` is the object as it would be, or as it has become. */
export function diffTo(plan: ComposedPlan, after: JsonObject) {
  const { placement } = locationOf(plan);
  const isUpdate = plan.action === 'update';
  return diffOf(
    settingsOf(placement, isUpdate ? plan.resource.object.json : {}),
    settingsOf(placement, after, plan.scrub),
    isUpdate ? secretsWrittenBy(plan) : [],
  );
}

function orderOf(
  { order }: Pick<Intent, 'order'>,
  plan: Plan,
): Pick<Pending, 'order' | 'secretFields'> {
  if (plan.action === 'update')
    return {
      order: { type: 'settings', fields: diffTo(plan, wantedBy(plan)) },
      secretFields: secretsWrittenBy(plan),
    };
  if (plan.action === 'create' && order?.type === 'create') {
    const {
      spec: given,
      secretInputs = [],
      reason: _,
      ...rest
    } = order.request;
    const spec = maskedSpec(plan.location.placement, given, plan.scrub);
    const inputs = secretInputs.map(({ path }) => ({ path, value: REDACTED }));
    return {
      order: { ...order, request: { ...rest, spec, secretInputs: inputs } },
      secretFields: [
        ...redactedPathsIn(spec, ['spec']),
        ...inputs.map(({ path }) => path),
      ],
    };
  }
  const implied: Order =
    plan.action === 'protect'
      ? { type: 'protection', enabled: plan.enabled }
      : { type: 'delete' };
  return { order: order ?? implied, secretFields: [] };
}

async function costOfDeletion(
  prices: Prices,
  cluster: ClusterAsCaller,
  { resource }: Extract<Plan, { action: 'delete' }>,
): Promise<ChangeCost | undefined> {
  const price = await prices.of(cluster, resource);
  return (
    price && { currency: prices.currency, before: amountOf(price), after: 0 }
  );
}

export type Description = Pick<ChangeRecord, 'diff' | 'preview' | 'cost'> &
  Omit<Pending, 'requester'>;

export async function describeChange(
  prices: Prices,
  change: {
    cluster: ClusterAsCaller;
    intent: Pick<Intent, 'order'>;
    plan: Plan;
    preview?: Preview;
  },
): Promise<Description> {
  const { cluster, intent, plan, preview } = change;
  const generation =
    plan.action === 'create'
      ? undefined
      : plan.resource.object.metadata.generation;
  const ordered = { ...orderOf(intent, plan), generation };
  if (plan.action === 'delete')
    return {
      ...ordered,
      diff: [],
      preview: await lossesOf(cluster, plan.resource),
      cost: await costOfDeletion(prices, cluster, plan),
    };
  if (plan.action === 'protect' || intent.order?.type === 'reconcile')
    return { ...ordered, order: intent.order ?? ordered.order, diff: [] };

  const { placement } = locationOf(plan);
  const wanted = wantedBy(plan);
  const spec = objectAt(withDefaults(placement.schema, wanted.spec));
  const defaultedSpec = maskedSpec(placement, spec, plan.scrub);
  return {
    ...ordered,
    diff: diffTo(plan, { ...wanted, spec }),
    preview,
    cost: await costOfChange(prices, cluster, plan, { defaultedSpec, preview }),
  };
}
