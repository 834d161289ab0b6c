import {
  celInputOf,
  isAmong,
  type Expression,
  type JsonSchema,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import type { JudgedChange } from '@crossplane-portal/plugin-crossplane-portal-node';
import type { PolicyRule } from '../../config/policyConfig';
import type { Policy } from './Policy';

type Variables = Parameters<Expression['evaluate']>[0];

/** These leave the spec as it is and make a resource safer, so a rule about specs must not stand in their way. */
const SAFEGUARDS = ['pause', 'reconcile', 'protect'];
const AMOUNTS: JsonSchema = { additionalProperties: { type: 'number' } };

/** All the rules of one change share them. */
const converted = new WeakMap<JudgedChange, Variables>();

function variablesOf(change: JudgedChange, spec: JsonSchema): Variables {
  let variables = converted.get(change);
  if (variables) return variables;
  const resource = { properties: { spec } };
  const schemas: Record<string, JsonSchema> = {
    object: resource,
    oldObject: resource,
    cost: AMOUNTS,
  };
  variables = Object.fromEntries(
    Object.entries(change).map(([name, value]) => [
      name,
      // By way of text, which drops the members that are `undefined`.
      celInputOf(JSON.parse(JSON.stringify(value)), schemas[name]),
    ]),
  );
  converted.set(change, variables);
  return variables;
}

export function rulePolicy(rule: PolicyRule): Policy {
  const { name, effect, message, approvers, expression } = rule;
  const words = new Set(rule.when.match(/\w+/g));
  const namesAction = /\brequest\W+action\b/.test(rule.when);
  const fieldPath = rule.fieldPath?.split('.');
  return {
    name,
    uses: fact => words.has(fact),
    // A comparison with null fails, and CEL passes over a failure only where the other operand decides.
    mayShortCircuit: !/namespaceAfter(?!\s*[<>])/.test(rule.when),
    appliesTo: ({ verb, action, cluster, namespace, offering }) =>
      rule.verbs.includes(verb) &&
      isAmong(rule.clusters, cluster) &&
      isAmong(rule.namespaces, namespace) &&
      isAmong(rule.offerings, offering) &&
      (namesAction || !SAFEGUARDS.includes(action)),
    judge(change, schema) {
      const result = expression.evaluate(variablesOf(change, schema));
      if (result.type === 'masked')
        return { type: 'failed', problem: 'it reads a masked value' };
      if (result.type === 'failure')
        return { type: 'failed', problem: result.problem };
      if (typeof result.value !== 'boolean')
        return { type: 'failed', problem: 'it gives neither true nor false' };
      return result.value
        ? { type: 'matched', effect, message, approvers, fieldPath }
        : { type: 'passed' };
    },
  };
}
