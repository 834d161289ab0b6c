import type {
  AuthService,
  BackstageCredentials,
  PermissionsService,
  UserInfoService,
} from '@backstage/backend-plugin-api';
import { AuthenticationError } from '@backstage/errors';
import { permissions } from '@crossplane-portal/plugin-crossplane-portal-common';
import type { PortalConfig } from '../config/readConfig';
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
    throw new AuthenticationError('Sign in first');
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
}
