import { compileExpression } from '@crossplane-portal/plugin-crossplane-portal-common';
import { z } from 'zod';
import { groupRef, scope } from './values';

const VARIABLES = [
  'object',
  'oldObject',
  'namespaceObject',
  'request',
  'preview',
  'cost',
];

/** What a rule and the verdict of a policy in code have in common. */
export const verdictKeys = {
  effect: z.enum(['warn', 'deny', 'approve']),
  message: z.string().min(1),
  approvers: z.array(groupRef).min(1).optional(),
};

export function withApprovers<
  Verdict extends z.ZodType<{ effect: string; approvers?: string[] }>,
>(verdict: Verdict): Verdict {
  return verdict.refine(
    ({ effect, approvers }) => (effect === 'approve') === !!approvers,
    {
      path: ['approvers'],
      message: 'The effect approve needs approvers, and no other takes them',
    },
  );
}

export const policyRule = withApprovers(
  z.strictObject({
    name: z.string().min(1),
    ...scope,
    verbs: z
      .array(z.enum(['create', 'update', 'delete']))
      .min(1)
      .default(['create', 'update']),
    // YAML reads `when: true` as no text.
    when: z.union([z.string(), z.boolean().transform(String)]),
    ...verdictKeys,
    fieldPath: z
      .string()
      .regex(/^[^.\s]+(\.[^.\s]+)*$/, 'Use a path such as spec.size')
      .optional(),
  }),
).transform((rule, context) => {
  const expression = compileExpression(rule.when, VARIABLES);
  if (expression.type === 'expression') return { ...rule, expression };
  context.addIssue({
    code: 'custom',
    path: ['when'],
    message: `The rule ${rule.name} does not compile: ${expression.problem}`,
  });
  return z.NEVER;
});

export type PolicyRule = z.infer<typeof policyRule>;
