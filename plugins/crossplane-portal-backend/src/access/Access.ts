import type { BackstageCredentials } from '@backstage/backend-plugin-api';
import { NotAllowedError, toError } from '@backstage/errors';
import {
  NO_NAMESPACE,
  refusal,
  type Refusal,
  type Verb,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import type { PortalConfig, Restriction } from '../config/readConfig';
import type { CallerIdentity } from '../model/caller';
import { coded } from '../model/errors';
import { permits, type Question, type Ruleset } from './permissionPolicy';
import type { PermissionTarget } from './permissionRules';

export interface Caller extends CallerIdentity {
  credentials: BackstageCredentials;
}

/** `list` is seeing that something exists, where `read` is seeing its details. */
export type Action = Verb | 'list' | FleetAction;

/** These are for admins, and have no permission of their own: a policy narrows them with the platform view's. */
type FleetAction = 'impact' | 'rollout';

const phrases: Record<Action, Refusal> = {
  list: refusal('action-list'),
  read: refusal('action-read'),
  create: refusal('action-create'),
  update: refusal('action-update'),
  delete: refusal('action-delete'),
  reveal: refusal('action-reveal'),
  platform: refusal('action-platform'),
  impact: refusal('action-impact'),
  rollout: refusal('action-rollout'),
};

const looksOnly = (verb: Verb) => verb === 'read' || verb === 'platform';

function inScope(
  scope: Pick<Restriction, 'clusters' | 'namespaces' | 'offerings'>,
  target: PermissionTarget,
  whereLeftOut = false,
): boolean {
  const matches = (names: string[] | undefined, name: string | undefined) =>
    !names || (name === undefined ? whereLeftOut : names.includes(name));
  return (
    matches(scope.clusters, target.cluster) &&
    matches(scope.namespaces, target.namespace) &&
    matches(scope.offerings, target.offering)
  );
}

function scopePhraseOf({ cluster, namespace }: PermissionTarget): Refusal {
  if (namespace === undefined) return refusal('scope-cluster', { cluster });
  return namespace === NO_NAMESPACE
    ? refusal('scope-cluster-wide', { cluster })
    : refusal('scope-namespace', { namespace });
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
    private readonly onFailure?: (error: Error) => void,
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
      throw coded(
        NotAllowedError,
        refusal('not-allowed', {
          action: phrases[action],
          scope: scopePhraseOf(target),
          reason,
        }),
      );
  }

  /**
   * False only if `can` is false for every offering or namespace that the target leaves out.
   * Asking this of each spares asking `can` of each pair.
   */
  might(verb: Verb, target: PermissionTarget): boolean {
    const { kind, ref } = this.caller;
    const { readOnly, services } = this.config;
    const granted =
      kind === 'service'
        ? services.some(
            grant =>
              grant.subject === ref &&
              grant.verbs.includes(verb) &&
              inScope(grant, target, true),
          )
        : target.namespace === undefined ||
          this.#refusalByTable(verb, target) === undefined;
    return (
      granted &&
      !(readOnly && !looksOnly(verb)) &&
      this.#refusalByConfig(verb, target) === undefined &&
      this.#permits(verb, { target, anywhere: true, builtInOnly: true })
    );
  }

  /**
   * The same access, but a policy that cannot be applied refuses and is reported instead of
   * throwing. For listeners of the index, where a throw would keep an event from all the others.
   */
  reportingFailures(onFailure: (error: Error) => void): Access {
    return new Access(this.caller, this.config, this.ruleset, onFailure);
  }

  /** The access of someone who is not here to show a token. */
  as(identity: CallerIdentity): Access {
    return new Access(
      { ...this.caller, ...identity },
      this.config,
      this.ruleset,
    );
  }

  /** Whether `can('impact')` may hold for some offering of the cluster. */
  mightAskForImpacts(cluster: string): boolean {
    const { kind, ref } = this.caller;
    return kind === 'service'
      ? this.config.services.some(
          grant =>
            grant.subject === ref &&
            grant.verbs.includes('impact') &&
            !grant.namespaces &&
            inScope(grant, { cluster }, true),
        )
      : this.can('impact', { cluster });
  }

  get isAdmin(): boolean {
    return this.isIn(this.config.admins);
  }

  get isViewer(): boolean {
    return this.isIn(this.config.viewers);
  }

  isIn(groups: string[] = []): boolean {
    return groups.some(group => this.caller.claims.includes(group));
  }

  #refusal(
    action: Action,
    target: PermissionTarget,
    composition?: string,
  ): Refusal | undefined {
    if (action === 'impact' || action === 'rollout')
      return (
        this.#refusalOfFleet(action, target) ??
        this.#refusalByConfig('platform', target) ??
        // Nobody may start what they could then neither see nor stop.
        (this.caller.kind === 'user' && target.offering !== undefined
          ? this.#refusal('list', target)
          : undefined) ??
        (this.#permits('platform', { target })
          ? undefined
          : refusal('denied-by-permission-policy'))
      );
    const verb = action === 'list' ? 'read' : action;
    return (
      (action === 'list' ? undefined : this.#refusalByTable(verb, target)) ??
      this.#refusalByConfig(verb, target, composition) ??
      (this.#permits(verb, { target, anywhere: action === 'list' })
        ? undefined
        : refusal('denied-by-permission-policy'))
    );
  }

  #permits(verb: Verb, question: Omit<Question, 'caller'>): boolean {
    const { caller, ruleset, onFailure } = this;
    try {
      return permits(caller.decisions[verb], { ...question, caller }, ruleset);
    } catch (error) {
      if (!onFailure) throw error;
      onFailure(toError(error));
      return false;
    }
  }

  #refusalByTable(verb: Verb, target: PermissionTarget): Refusal | undefined {
    const { admins, viewers, services, readOnly } = this.config;
    const { kind, ref } = this.caller;
    if (readOnly && !looksOnly(verb)) return refusal('portal-read-only');
    if (kind === 'service') {
      const granted = services.some(
        grant =>
          grant.subject === ref &&
          grant.verbs.includes(verb) &&
          inScope(grant, target),
      );
      return granted
        ? undefined
        : refusal('service-not-granted', { verb, service: ref });
    }
    if (this.isIn(admins) || (looksOnly(verb) && this.isIn(viewers)))
      return undefined;
    if (verb === 'platform' || !target.owners?.length)
      return refusal('for-platform-team');
    return this.isIn(target.owners)
      ? undefined
      : refusal('owned-by-others', { owners: target.owners.join(', ') });
  }

  #refusalOfFleet(
    action: FleetAction,
    { cluster, offering }: PermissionTarget,
  ): Refusal | undefined {
    const { admins, services, readOnly } = this.config;
    const { kind, ref } = this.caller;
    if (readOnly && action === 'rollout') return refusal('portal-read-only');
    if (kind === 'user' || action === 'rollout')
      return this.isIn(admins) ? undefined : refusal('for-admins');
    // A pipeline can require any object, so no grant could keep it to some namespaces.
    const granted = services.some(
      grant =>
        grant.subject === ref &&
        grant.verbs.includes(action) &&
        inScope(grant, { cluster, offering }),
    );
    return granted
      ? undefined
      : refusal('service-not-granted-impact', { service: ref });
  }

  #refusalByConfig(
    verb: Verb,
    target: PermissionTarget,
    composition?: string,
  ): Refusal | undefined {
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
    const { message, exceptGroups, compositions } = restriction;
    if (message !== undefined) return refusal('restricted', { message });
    const groups = exceptGroups.join(', ');
    if (!compositions || composition === undefined)
      return groups
        ? refusal('only-for-groups', { groups })
        : refusal('switched-off');
    return groups
      ? refusal('composition-only-for-groups', { composition, groups })
      : refusal('composition-switched-off', { composition });
  }
}
