/*
 * Whether a change is written to the cluster or proposed in Git. An object that
 * a GitOps agent applies is never written directly, whatever the config says,
 * since the agent would undo that.
 */
import {
  refusal,
  type Refusal,
  type ResourceAddress,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import type { CommitConventions } from './commitConventions';
import { agentOf, type Agent } from './gitOpsAgents';
import type { KubeObject } from './kubeObject';

/** Where pull requests go. `path` is a pattern. */
export interface GitTarget extends CommitConventions {
  repository: string;
  branch: string;
  path: string;
}

type Mode = 'direct' | 'pull-request';

/** A cluster's `delivery` config. */
export interface DeliverySettings extends Omit<GitTarget, 'repository'> {
  mode: Mode;
  repository?: string;
  argoCdLabel?: string;
  /** The first that matches is laid over the rest. */
  overrides: (Partial<GitTarget> & {
    offerings?: string[];
    namespaces?: string[];
    mode?: Mode;
  })[];
}

export type Route =
  | { type: 'direct' }
  | { type: 'git'; target: GitTarget }
  /** No change can reach the resource from here. */
  | { type: 'read-only'; reason: Refusal };

/** What the config says of a place, with its override applied. */
export function deliveryOf(
  { overrides, argoCdLabel: _label, ...defaults }: DeliverySettings,
  address: Pick<ResourceAddress, 'offering' | 'namespace'>,
): { mode: Mode; target?: GitTarget } {
  const {
    offerings: _,
    namespaces: __,
    ...override
  } = overrides.find(
    ({ offerings, namespaces }) =>
      (offerings?.includes(address.offering) ?? true) &&
      (namespaces?.includes(address.namespace) ?? true),
  ) ?? {};
  const { mode, repository, ...rest } = { ...defaults, ...override };
  return { mode, target: repository ? { repository, ...rest } : undefined };
}

/** `object` is left out for a resource that does not exist yet. */
export function routeOf(
  settings: DeliverySettings,
  address: Pick<ResourceAddress, 'offering' | 'namespace'>,
  object?: KubeObject,
): Route {
  return routeUnder(
    object && agentOf(object, settings.argoCdLabel),
    settings,
    address,
  );
}

/** The route to a resource that this agent applies, or that none does. */
export function routeUnder(
  agent: Agent | undefined,
  settings: DeliverySettings,
  address: Pick<ResourceAddress, 'offering' | 'namespace'>,
): Route {
  const { mode, target } = deliveryOf(settings, address);
  if (agent?.obstacle)
    return {
      type: 'read-only',
      reason: refusal('managed-by-agent', {
        agent: agent.title,
        obstacle: agent.obstacle,
      }),
    };
  if (target && (agent || mode === 'pull-request'))
    return { type: 'git', target };
  return agent
    ? {
        type: 'read-only',
        reason: refusal('managed-without-repository', { agent: agent.title }),
      }
    : { type: 'direct' };
}

/** Why nobody may change or delete an object here: it is part of another, or no route reaches it. */
export function whyReadOnly(
  route: Route,
  object?: KubeObject,
): Refusal | undefined {
  const parent = object?.metadata.ownerReferences?.find(
    owner => owner.controller,
  );
  if (parent)
    return refusal('part-of-another', { kind: parent.kind, name: parent.name });
  return route.type === 'read-only' ? route.reason : undefined;
}

/** The same as an English sentence, for a resource's details. */
export const readOnlyReasonOf = (route: Route, object?: KubeObject) =>
  whyReadOnly(route, object)?.message;
