import type { JsonSchema } from '@crossplane-portal/plugin-crossplane-portal-common';
import type {
  JudgedChange,
  PolicyVerdict,
} from '@crossplane-portal/plugin-crossplane-portal-node';

/** The facts that cost a read or a wait, and so are gathered only for a policy that uses them. */
export type Fact = 'namespaceObject' | 'preview' | 'cost' | 'namespaceAfter';

/** `problem` is a clause for the platform team. `detail` is for the log alone. */
export type Ruling =
  | { type: 'passed' }
  | ({ type: 'matched' } & PolicyVerdict)
  | { type: 'failed'; problem: string; detail?: string };

/** A rule in config, or a policy in code. */
export interface Policy {
  name: string;
  uses(fact: Fact): boolean;
  /** Set where judging it without `cost.namespaceAfter` either fails or gives the true ruling. */
  mayShortCircuit?: boolean;
  appliesTo(request: JudgedChange['request']): boolean;
  /** It never throws. `schema` is the spec's. */
  judge(change: JudgedChange, schema: JsonSchema): Ruling | Promise<Ruling>;
}
