import { ConfigReader } from '@backstage/config';
import { permissions } from '@crossplane-portal/plugin-crossplane-portal-common';
import { readConfig } from '../config/readConfig';
import { Access } from './Access';
import { crossplanePortalConditions, rules } from './permissionRules';

const { inCluster, inNamespace, isOffering, isOwner } =
  crossplanePortalConditions;
const VERBS = Object.keys(permissions);
const ruleset = {
  getRuleByName: name => Object.values(rules).find(rule => rule.name === name),
};
const owned = {
  cluster: 'prod',
  offering: 'dbs',
  namespace: 'a',
  owners: ['group:default/x', 'group:default/a'],
};
const unowned = { ...owned, namespace: '_', owners: [] };

function accessOf(who, config = {}, decision = { result: 'ALLOW' }) {
  const caller = Array.isArray(who)
    ? {
        kind: 'user',
        ref: 'user:default/dev',
        claims: [
          'user:default/dev',
          ...who.map(name => `group:default/${name}`),
        ],
      }
    : { kind: 'service', ref: who, claims: [] };
  const crossplanePortal = {
    clusters: [{ name: 'prod', inCluster: true }],
    admins: ['Admins'],
    viewers: ['viewers'],
    ...config,
  };
  const decisions = Object.fromEntries(VERBS.map(verb => [verb, decision]));
  return new Access(
    { ...caller, decisions },
    readConfig(new ConfigReader({ crossplanePortal })),
    ruleset,
  );
}

const allowed = (access, target = owned) =>
  ['list', ...VERBS].filter(action => access.can(action, target)).join(' ');

describe('might', () => {
  const { offering, ...anyOffering } = owned;
  const anyNamespace = { cluster: 'prod', offering };
  const onlyIf = conditions => ({ result: 'CONDITIONAL', conditions });
  const denying = scope => ({
    restrictions: [{ verbs: ['create'], ...scope }],
  });
  const services = [
    { subject: 's', verbs: ['create'], offerings: ['dbs'], namespaces: ['a'] },
  ];

  it.each([
    [accessOf(['a']), true, true],
    [accessOf(['b']), false, true],
    [accessOf(['a'], { readOnly: true }), false, false],
    [accessOf(['a'], denying({ offerings: ['dbs'] })), true, false],
    [accessOf(['a'], denying({ namespaces: ['a'] })), false, true],
    [accessOf(['a'], {}, onlyIf(isOffering({ offerings: [] }))), true, false],
    [accessOf(['a'], {}, onlyIf({ rule: 'AN_ADOPTERS_OWN' })), true, true],
    [accessOf('s', { services }), true, true],
    [accessOf('other', { services }), false, false],
  ])('rules out only what no completion allows (%#)', (access, ...answers) => {
    expect(
      [anyOffering, anyNamespace].map(part => access.might('create', part)),
    ).toEqual(answers);
  });
});

describe('the built-in table', () => {
  const everything = 'list read create update delete reveal platform';

  it.each([
    [['b'], 'list', 'list'],
    [['a'], 'list read create update delete reveal', 'list'],
    [['viewers'], 'list read platform', 'list read platform'],
    [['admins'], everything, everything],
    ['plugin:catalog', 'list', 'list'],
    ['group:default/admins', 'list', 'list'],
  ])(
    '%j may %s where it is owned, and elsewhere %s',
    (who, here, elsewhere) => {
      expect(
        [owned, unowned].map(target => allowed(accessOf(who), target)),
      ).toEqual([here, elsewhere]);
    },
  );

  it('gives the default owner nothing', () => {
    expect(allowed(accessOf(['a'], { defaultOwner: 'a' }), unowned)).toBe(
      'list',
    );
  });

  it('leaves even an admin only reading when read-only', () => {
    expect(allowed(accessOf(['admins'], { readOnly: true }))).toBe(
      'list read platform',
    );
  });

  it('says whose it is', () => {
    expect(() => accessOf(['b']).require('delete', owned)).toThrow(
      'You may not delete resources in the namespace a. It belongs to group:default/x, group:default/a.',
    );
  });

  it('grants a service only its own entry, within its scope', () => {
    const services = [
      { subject: 'external:ci', verbs: ['read', 'create'], namespaces: ['a'] },
    ];
    expect(allowed(accessOf('external:ci', { services }))).toBe(
      'list read create',
    );
    expect(allowed(accessOf('external:ci', { services }), unowned)).toBe(
      'list',
    );
    expect(allowed(accessOf('external:other', { services }))).toBe('list');
  });
});

describe('restrictions', () => {
  const team = 'list read create update delete reveal';

  it.each([
    [{ clusters: ['prod'] }, 'list read'],
    [{ clusters: ['prod'], namespaces: ['b'] }, team],
    [
      { verbs: ['delete'], offerings: ['dbs'] },
      'list read create update reveal',
    ],
    [{ verbs: ['delete'], exceptGroups: ['leads'] }, team],
    [{ groups: ['interns'] }, team],
    [{ groups: ['a'], verbs: ['read'] }, 'create update delete reveal'],
    [{ compositions: ['costly'] }, team],
  ])('%j leaves %s', (restriction, left) => {
    expect(
      allowed(accessOf(['a', 'leads'], { restrictions: [restriction] })),
    ).toBe(left);
  });

  it('refuses the choice of a Composition on create and on edit', () => {
    const access = accessOf(['a'], {
      restrictions: [{ compositions: ['costly'], exceptGroups: ['leads'] }],
    });
    for (const verb of ['create', 'update']) {
      expect(access.can(verb, owned, 'cheap')).toBe(true);
      expect(() => access.require(verb, owned, 'costly')).toThrow(
        'The Composition costly is only for group:default/leads.',
      );
    }
  });

  it('will not start with an entry that would refuse less than it seems to', () => {
    expect(() =>
      accessOf([], {
        restrictions: [{ compositions: ['costly'], verbs: ['create'] }],
      }),
    ).toThrow('restrictions[0].verbs');
    expect(() =>
      accessOf([], { restrictions: [{ namespace: ['a'] }] }),
    ).toThrow('restrictions[0]');
  });
});

describe('a permission policy', () => {
  const under = (conditions, groups = ['admins']) =>
    accessOf(groups, {}, { result: 'CONDITIONAL', conditions });
  const [yes, no] = [
    inCluster({ clusters: ['prod'] }),
    isOffering({ offerings: ['buckets'] }),
  ];

  it('narrows, and never widens', () => {
    expect(allowed(accessOf(['admins'], {}, { result: 'DENY' }))).toBe('');
    expect(allowed(under(yes, ['b']))).toBe('list');
  });

  it.each([
    [yes, true],
    [no, false],
    [{ not: no }, true],
    [{ allOf: [yes, no] }, false],
    [
      { anyOf: [no, { allOf: [yes, inNamespace({ namespaces: ['a'] })] }] },
      true,
    ],
    [isOwner({ claims: ['Group:Default/A'] }), true],
    [isOwner({ claims: ['group:default/b'] }), false],
  ])('evaluates %j', (conditions, expected) => {
    expect(under(conditions).can('delete', owned)).toBe(expected);
  });

  it("adds parent groups to the caller's own claims, and to no others", () => {
    const groups = ['leads', 'a'];
    expect(
      under(
        isOwner({ claims: ['user:default/dev', 'group:default/leads'] }),
        groups,
      ).can('read', owned),
    ).toBe(true);
    expect(
      under(isOwner({ claims: ['group:default/leads'] }), groups).can(
        'read',
        owned,
      ),
    ).toBe(false);
  });

  it('lists an offering that might be readable somewhere, but grants nothing on a maybe', () => {
    const here = inNamespace({ namespaces: ['a'] });
    const offering = { cluster: 'prod', offering: 'dbs' };
    expect(under(here).can('list', offering)).toBe(true);
    expect(under({ not: here }).can('list', offering)).toBe(true);
    expect(under({ allOf: [here, no] }).can('list', offering)).toBe(false);
    expect(under(here).can('platform', { cluster: 'prod' })).toBe(false);
  });
});

describe('the fleet', () => {
  const granting = grant => ({ services: [{ subject: 's', ...grant }] });
  const impact = { verbs: ['impact'] };

  const hiding = offering => ({
    restrictions: [{ verbs: ['read'], offerings: [offering] }],
  });

  it.each([
    [accessOf(['admins']), 'impact rollout'],
    [accessOf(['admins'], { readOnly: true }), 'impact'],
    [accessOf(['admins'], { restrictions: [{ verbs: ['platform'] }] }), ''],
    [accessOf(['admins'], hiding('dbs')), ''],
    [accessOf(['admins'], hiding('other')), 'impact rollout'],
    [accessOf(['admins'], {}, { result: 'DENY' }), ''],
    [accessOf(['viewers', 'a']), ''],
    [accessOf('s', granting({ verbs: VERBS })), ''],
    [accessOf('s', granting(impact)), 'impact'],
    [accessOf('s', granting({ ...impact, offerings: ['other'] })), ''],
    [accessOf('s', granting({ ...impact, namespaces: ['a'] })), ''],
  ])(
    'is for admins, and its impacts for named services (%#)',
    (access, may) => {
      const actions = ['impact', 'rollout'];
      expect(actions.filter(one => access.can(one, owned)).join(' ')).toBe(may);
    },
  );
});
