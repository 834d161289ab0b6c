import type { KeyObject } from 'node:crypto';
import { ConflictError, InputError, NotFoundError } from '@backstage/errors';
import {
  canonicalJson,
  referencesIn,
  validateSpec,
  type ActionRequest,
  type ResourceAddress,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import { refuse, RefusedError } from '../../model/errors';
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
    throw new NotFoundError(`${address.offering} has no action named ${name}`);
  const { title, request } = action;
  if (request)
    throw new InputError(
      `"${title}" changes nothing here. It leads to a request for ${request.offering}, whose spec is among the actions in this resource's details.`,
    );
  const applies = appliesTo(action, actionSubjectOf(resource));
  if (applies !== true)
    throw new ConflictError(
      applies
        ? `It cannot be told whether "${title}" applies to ${address.name}: ${applies.problem}.`
        : `"${title}" does not apply to ${address.name} as it is now.`,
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
      const errors = validateSpec(schema, inputs).map(({ path, message }) => ({
        path: ['inputs', ...path.slice(1)],
        message: message.replace(/^This offering/, 'This action'),
      }));
      if (errors.length) throw new RefusedError(errors);

      const scrubInputs = scrubberOf(secretValuesIn(inputs, schema));
      const base = shownSpec(resource);
      const subject = { ...actionSubjectOf(resource), spec: base };
      const effect = effectOf(action, subject, inputs, now);
      const fail = (why: string) =>
        refuse([], `"${action.title}" cannot be run. ${scrubInputs(why)}`);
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
