import type { BackstageCredentials } from '@backstage/backend-plugin-api';
import { NotAllowedError } from '@backstage/errors';
import {
  NO_NAMESPACE,
  type Verb,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import type { PortalConfig, Restriction } from '../config/readConfig';
import type { CallerIdentity } from '../model/caller';
import { permits, type Ruleset } from './permissionPolicy';
import type { PermissionTarget } from './permissionRules';

export interface Caller extends CallerIdentity {
  credentials: BackstageCredentials;
}

/** `list` is seeing that something exists, where `read` is seeing its details. */
export type Action = Verb | 'list';

const phrases: Record<Action, string> = {
  list: 'see this',
  read: 'see the details of resources',
  create: 'create resources',
  update: 'change resources',
  delete: 'delete resources',
  reveal: 'reveal credentials',
  platform: 'open the platform view',
};

function inScope(
  scope: Pick<Restriction, 'clusters' | 'namespaces' | 'offerings'>,
  target: PermissionTarget,
): boolean {
  const matches = (names: string[] | undefined, name: string | undefined) =>
    !names || (name !== undefined && names.includes(name));
  return (
    matches(scope.clusters, target.cluster) &&
    matches(scope.namespaces, target.namespace) &&
    matches(scope.offerings, target.offering)
  );
}

function scopePhraseOf({ cluster, namespace }: PermissionTarget): string {
  if (namespace === undefined) return `on the cluster ${cluster}`;
  return namespace === NO_NAMESPACE
    ? `at the scope of the cluster ${cluster}`
    : `in the namespace ${namespace}`;
}

/** What one caller may do: the built-in table, narrowed by config and then by the permission policy. */
export class Access {
  constructor(
    readonly caller: Caller,
    private readonly config: Pick<
      PortalConfig,
      'admins' | 'viewers' | 'readOnly' | 'restrictions' | 'services'
    >,
    private readonly ruleset: Ruleset,
  ) {}

  can(action: Action, target: PermissionTarget, composition?: string): boolean {
    return this.#refusal(action, target, composition) === undefined;
  }

  require(
    action: Action,
    target: PermissionTarget,
    composition?: string,
  ): void {
    const reason = this.#refusal(action, target, composition);
    if (reason !== undefined)
      throw new NotAllowedError(
        `You may not ${phrases[action]} ${scopePhraseOf(target)}. ${reason}`,
      );
  }

  /** The access of someone who is not here to show a token. */
  as(identity: CallerIdentity): Access {
    return new Access(
      { ...this.caller, ...identity },
      this.config,
      this.ruleset,
    );
  }

  isIn(groups: string[] = []): boolean {
    return groups.some(group => this.caller.claims.includes(group));
  }

  #refusal(
    action: Action,
    target: PermissionTarget,
    composition?: string,
  ): string | undefined {
    const verb = action === 'list' ? 'read' : action;
    return (
      (action === 'list' ? undefined : this.#refusalByTable(verb, target)) ??
      this.#refusalByConfig(verb, target, composition) ??
      (permits(
        this.caller.decisions[verb],
        { target, caller: this.caller, anywhere: action === 'list' },
        this.ruleset,
      )
        ? undefined
        : 'The permission policy does not allow it.')
    );
  }

  #refusalByTable(verb: Verb, target: PermissionTarget): string | undefined {
    const { admins, viewers, services, readOnly } = this.config;
    const { kind, ref } = this.caller;
    const looksOnly = verb === 'read' || verb === 'platform';
    if (readOnly && !looksOnly) return 'This portal is read-only.';
    if (kind === 'service') {
      const granted = services.some(
        grant =>
          grant.subject === ref &&
          grant.verbs.includes(verb) &&
          inScope(grant, target),
      );
      return granted
        ? undefined
        : `No entry of crossplanePortal.services grants "${verb}" to ${ref}.`;
    }
    if (this.isIn(admins) || (looksOnly && this.isIn(viewers)))
      return undefined;
    if (verb === 'platform' || !target.owners?.length)
      return 'That is for the platform team.';
    return this.isIn(target.owners)
      ? undefined
      : `It belongs to ${target.owners.join(', ')}.`;
  }

  #refusalByConfig(
    verb: Verb,
    target: PermissionTarget,
    composition?: string,
  ): string | undefined {
    const restriction = this.config.restrictions.find(
      rule =>
        (rule.verbs ?? ['create', 'update', 'delete', 'reveal']).includes(
          verb,
        ) &&
        inScope(rule, target) &&
        (!rule.compositions ||
          rule.compositions.some(name => name === composition)) &&
        (!rule.groups || this.isIn(rule.groups)) &&
        !this.isIn(rule.exceptGroups),
    );
    if (!restriction) return undefined;
    const what = restriction.compositions
      ? `The Composition ${composition}`
      : 'That';
    const { message, exceptGroups } = restriction;
    return (
      message ??
      (exceptGroups.length
        ? `${what} is only for ${exceptGroups.join(', ')}.`
        : `${what} is switched off here.`)
    );
  }
}
