/*
 * Turns what was stored of a change back into an intent.
 */
import type { KeyObject } from 'node:crypto';
import {
  formatPath,
  isJsonObject,
  REDACTED,
  refusal,
  sameValue,
  valueAt,
  type FieldPath,
  type JsonValue,
  type SecretsRequest,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import { RefusedError } from '../../model/errors';
import {
  addressOf,
  type ChangeRecord,
  type Pending,
} from '../../model/history/records';
import { maskedSpec } from '../../model/history/settings';
import { objectAt } from '../../model/kubeObject';
import type { ResourceLocation } from '../../model/resource';
import type { Intent } from '../Intent';
import { createIntent } from '../intents/create';
import { deleteIntent } from '../intents/delete';
import { expiryIntent } from '../intents/expiry';
import { protectionIntent } from '../intents/protection';
import { reconcileIntent } from '../intents/reconcile';
import { settingsIntent } from '../intents/settings';
import { locationOf, wantedBy } from '../Plan';

type Values = SecretsRequest['values'];

const valueFor = (values: Values, path: FieldPath) =>
  values.find(one => sameValue(one.path, path))?.value;

function requireEach({ secretFields }: Pending, values: Values): void {
  const errors = [
    ...secretFields
      .filter(path => (valueFor(values, path) ?? REDACTED) === REDACTED)
      .map(path => ({ path, ...refusal('secret-value-missing') })),
    ...values
      .filter(({ path }) => !secretFields.some(one => sameValue(one, path)))
      .map(({ path }) => ({
        path: ['values'],
        ...refusal('not-a-secret-field', { field: formatPath(path) }),
      })),
  ];
  if (errors.length) throw new RefusedError(errors);
}

function filled(value: JsonValue, path: FieldPath, values: Values): JsonValue {
  if (Array.isArray(value))
    return value.map((item, i) => filled(item, [...path, i], values));
  if (isJsonObject(value))
    return Object.fromEntries(
      Object.entries(value).map(([key, member]) => [
        key,
        filled(member, [...path, key], values),
      ]),
    );
  return value === REDACTED ? (valueFor(values, path) ?? value) : value;
}

/** Text is masked whole for a password in it. Text without one would be a setting that no approver saw. */
function onlyMasked<Subject extends ResourceLocation>(
  intent: Intent<Subject>,
  paths: FieldPath[],
): Intent<Subject> {
  return {
    ...intent,
    plan(subject, planning) {
      const plan = intent.plan(subject, planning);
      if (plan.action !== 'create' && plan.action !== 'update') return plan;
      const wanted = objectAt(wantedBy(plan), 'spec');
      const spec = maskedSpec(locationOf(plan).placement, wanted, plan.scrub);
      const errors = paths
        .filter(path => valueAt({ spec }, path) !== REDACTED)
        .map(path => ({
          path,
          ...refusal('secret-value-without-password'),
        }));
      if (errors.length) throw new RefusedError(errors);
      return plan;
    },
  };
}

/** `run` gets the intent, whose type depends on the change. `values` are those of its `secretFields`. */
export function withIntentOf<Result>(
  record: ChangeRecord & { pending: Pending },
  { values, maskKey }: { values: Values; maskKey: KeyObject },
  run: <Subject extends ResourceLocation>(intent: Intent<Subject>) => Result,
): Result {
  const { uid, action, offeringAction, pending } = record;
  const { order, secretFields } = pending;
  const address = addressOf(record);
  requireEach(pending, values);
  switch (order.type) {
    case 'create': {
      const { spec, secretInputs = [] } = order.request;
      const request = {
        ...order.request,
        spec: objectAt(filled(spec, ['spec'], values)),
        secretInputs: secretInputs.map(({ path }) => ({
          path,
          value: valueFor(values, path) ?? '',
        })),
      };
      const inSpec = secretFields.filter(
        path => valueAt({ spec }, path) === REDACTED,
      );
      return run(onlyMasked(createIntent(request), inSpec));
    }
    case 'settings': {
      const fields = order.fields.map(({ after, ...field }) => ({
        ...field,
        after:
          after === undefined ? undefined : filled(after, field.path, values),
      }));
      const wanted = { uid, action, offeringAction, fields };
      const intent = settingsIntent(address, wanted, maskKey);
      return run(onlyMasked(intent, secretFields));
    }
    case 'protection':
      return run(protectionIntent(address, { uid, enabled: order.enabled }));
    case 'reconcile':
      return run(reconcileIntent(address, { uid }));
    default:
      return run(
        order.expiresAt
          ? expiryIntent(address, { uid, expiresAt: order.expiresAt })
          : deleteIntent(address, { uid }),
      );
  }
}
