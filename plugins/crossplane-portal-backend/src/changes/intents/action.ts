import type { KeyObject } from 'node:crypto';
import { ConflictError, InputError, NotFoundError } from '@backstage/errors';
import {
  canonicalJson,
  referencesIn,
  refusal,
  validateSpec,
  type ActionRequest,
  type ResourceAddress,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import { coded, refuse, RefusedError } from '../../model/errors';
import { appliesTo, effectOf } from '../../model/offering/actionEffect';
import {
  redactSpec,
  scrubberOf,
  secretValuesIn,
  type Scrubber,
} from '../../model/redaction';
import { shownSpec, type LiveResource } from '../../model/resource';
import { actionSubjectOf } from '../../queries/actions';
import { existingResource } from '../authorize';
import type { Intent } from '../Intent';
import { planEdit } from './edit';

function findAction(resource: LiveResource, name: string) {
  const { xrd, address } = resource;
  const action = xrd.actions.find(one => one.name === name);
  if (!action)
    throw coded(
      NotFoundError,
      refusal('no-such-action', { offering: address.offering, action: name }),
    );
  const { title, request } = action;
  if (request)
    throw coded(
      InputError,
      refusal('action-leads-to-request', {
        action: title,
        offering: request.offering,
      }),
    );
  const applies = appliesTo(action, actionSubjectOf(resource));
  if (applies !== true)
    throw coded(
      ConflictError,
      applies
        ? refusal('action-undecidable', {
            action: title,
            name: address.name,
            problem: applies.problem,
          })
        : refusal('action-not-applicable', {
            action: title,
            name: address.name,
          }),
    );
  return action;
}

/** Runs one of the offering's own actions, which comes down to an edit. */
export function actionIntent(
  { action: name, ...address }: ResourceAddress & { action: string },
  { uid, inputs = {} }: ActionRequest,
  maskKey: KeyObject,
): Intent {
  const now = Date.now();
  return {
    action: 'action',
    authorize: existingResource(address, uid, 'update'),
    plan(resource, planning) {
      const action = findAction(resource, name);
      const schema = action.inputs?.schema ?? { type: 'object' };
      const errors = validateSpec(schema, inputs).map(error => ({
        ...error,
        ...(error.code === 'no-such-field' && refusal('no-such-input')),
        path: ['inputs', ...error.path.slice(1)],
      }));
      if (errors.length) throw new RefusedError(errors);

      const scrubInputs = scrubberOf(secretValuesIn(inputs, schema));
      const base = shownSpec(resource);
      const subject = { ...actionSubjectOf(resource), spec: base };
      const effect = effectOf(action, subject, inputs, now);
      const fail = (why: string) =>
        refuse(
          [],
          refusal('action-failed', {
            action: action.title,
            reason: scrubInputs(why),
          }),
        );
      if ('problem' in effect) return fail(effect.problem);
      const shown = canonicalJson(redactSpec(effect.spec, subject.schema));
      if (scrubInputs(shown) !== shown)
        fail('It would put a masked input into a field that is not masked.');

      const request = { uid: resource.summary.uid, base, spec: effect.spec };
      const plan = planEdit(request, resource, planning, maskKey);
      const scrub: Scrubber = text => plan.scrub(scrubInputs(text));
      return {
        ...plan,
        scrub,
        offeringAction: { name, title: action.title },
        inputReferences: referencesIn(schema, inputs),
      };
    },
  };
}
