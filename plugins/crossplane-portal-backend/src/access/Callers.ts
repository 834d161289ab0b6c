import type {
  AuthService,
  BackstageCredentials,
  PermissionsService,
  UserInfoService,
} from '@backstage/backend-plugin-api';
import { AuthenticationError, NotAllowedError } from '@backstage/errors';
import { AuthorizeResult } from '@backstage/plugin-permission-common';
import {
  permissions,
  refusal,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import type { PortalConfig } from '../config/readConfig';
import { identityOf, PORTAL_SUBJECT, type AbsentCaller } from '../model/caller';
import { coded } from '../model/errors';
import { Access, type Caller } from './Access';
import type { Groups } from './Groups';
import type { Ruleset } from './permissionPolicy';

interface CallersOptions {
  auth: AuthService;
  userInfo: UserInfoService;
  permissions: PermissionsService;
  groups: Groups;
  config: PortalConfig;
  ruleset: Ruleset;
}

/** Finds out who a caller is, so that every later question about access needs no I/O. */
export class Callers {
  constructor(private readonly options: CallersOptions) {}

  identify(credentials: BackstageCredentials): Pick<Caller, 'kind' | 'ref'> {
    const { auth } = this.options;
    if (auth.isPrincipal(credentials, 'user'))
      return {
        kind: 'user',
        ref: credentials.principal.userEntityRef.toLowerCase(),
      };
    if (auth.isPrincipal(credentials, 'service'))
      return { kind: 'service', ref: credentials.principal.subject };
    throw coded(AuthenticationError, refusal('not-signed-in'));
  }

  async accessOf(credentials: BackstageCredentials): Promise<Access> {
    const { userInfo, groups, config, ruleset } = this.options;
    const { kind, ref } = this.identify(credentials);
    const [claims, answers] = await Promise.all([
      kind === 'user'
        ? userInfo
            .getUserInfo(credentials)
            .then(info =>
              groups.withParents([ref, ...info.ownershipEntityRefs]),
            )
        : [],
      this.options.permissions.authorizeConditional(
        Object.values(permissions).map(permission => ({ permission })),
        { credentials },
      ),
    ]);
    const decisions = Object.fromEntries(
      Object.keys(permissions).map((verb, i) => [verb, answers[i]]),
    ) as Caller['decisions'];
    return new Access(
      { credentials, kind, ref, claims, decisions },
      config,
      ruleset,
    );
  }

  /** What it takes to act in a caller's name days later. */
  async remember(caller: Caller): Promise<AbsentCaller> {
    const catalogGroups =
      caller.kind === 'user'
        ? await this.options.groups.ofUser(caller.ref)
        : undefined;
    return { ...identityOf(caller), catalogGroups };
  }

  /**
   * By today's config, and today's groups where the catalog knew the caller. The permission
   * policy answers only for a token, so its answer of the time stands.
   */
  async accessOfAbsent(absent: AbsentCaller): Promise<Access> {
    const { auth, groups, config, ruleset } = this.options;
    const { catalogGroups, ...identity } = absent;
    if (identity.ref === PORTAL_SUBJECT) return this.portalAccess();
    if (catalogGroups) {
      const today = await groups.ofUser(identity.ref);
      if (!today)
        throw coded(
          NotAllowedError,
          refusal('user-left-catalog', { user: identity.ref }),
        );
      const others = identity.claims.filter(r => !catalogGroups.includes(r));
      identity.claims = [...new Set([...others, ...today])].sort();
    }
    const credentials = await auth.getOwnServiceCredentials();
    return new Access({ ...identity, credentials }, config, ruleset);
  }

  /** For deleting what has expired. `readOnly`, and restrictions that name no groups, hold for it too. */
  async portalAccess(): Promise<Access> {
    const { auth, config, ruleset } = this.options;
    const decisions = Object.fromEntries(
      Object.keys(permissions).map(verb => [
        verb,
        { result: AuthorizeResult.ALLOW },
      ]),
    ) as Caller['decisions'];
    return new Access(
      {
        kind: 'service',
        ref: PORTAL_SUBJECT,
        claims: [],
        decisions,
        credentials: await auth.getOwnServiceCredentials(),
      },
      {
        ...config,
        services: [{ subject: PORTAL_SUBJECT, verbs: ['read', 'delete'] }],
      },
      ruleset,
    );
  }
}
