import { randomUUID } from 'node:crypto';
import {
  endpoints,
  Endpoint,
  resourceKey,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import { Fields, waitFor } from 'sandbox';
import {
  Caller,
  Cluster,
  expect,
  Offer,
  plantedPassword,
  Portal,
  unique,
} from '../harness';
import { widgetWithSecret } from './widgets';

/** `own` and `subGroup` are team-a's, and count only in a namespace that team-a owns. */
const CALLERS = {
  anonymous: 'anonymous',
  other: 'team-b-dev',
  own: 'team-a-dev',
  subGroup: 'team-a-lead',
  viewer: 'platform-viewer',
  admin: 'platform-admin',
  service: 'service',
} satisfies Record<string, Caller>;
type Role = keyof typeof CALLERS;

const SIGNED_IN: Role[] = [
  'other',
  'own',
  'subGroup',
  'viewer',
  'admin',
  'service',
];
const READERS: Role[] = ['own', 'subGroup', 'viewer', 'admin'];
const PLATFORM: Role[] = ['viewer', 'admin'];
const ADMINS: Role[] = ['admin'];
const WRITERS: Role[] = ['own', 'subGroup', 'admin'];

type Subject = Awaited<ReturnType<typeof widgetWithSecret>> & {
  /** The record of its creation. */
  change?: string;
};
type Row = [
  allowed: Role[],
  body?: (subject: Subject) => Fields,
  result?: number,
];

/** Who may call each route, and a body that succeeds. Everyone else gets 403, or 401 if anonymous. A change is 404 to those who may not see it. */
export const ROWS: Record<string, Row> = {
  getOpenApi: [SIGNED_IN],
  getCaller: [SIGNED_IN],
  listClusters: [SIGNED_IN],
  listOfferings: [SIGNED_IN],
  getOffering: [SIGNED_IN],
  listResources: [SIGNED_IN],
  listKeyValues: [SIGNED_IN],
  getCosts: [SIGNED_IN],
  exportCosts: [SIGNED_IN],
  stream: [SIGNED_IN],
  listChanges: [SIGNED_IN],
  listActivity: [SIGNED_IN],
  exportActivity: [SIGNED_IN],
  getHistory: [READERS],
  getResourceActivity: [READERS],
  getChange: [READERS],
  // It has ended and was nobody's to approve. The tests of approvals have the table for one that waits.
  approveChange: [[], () => ({})],
  rejectChange: [[], () => ({})],
  enterSecrets: [[], () => ({ values: [] })],
  withdrawChange: [WRITERS, () => ({}), 409],
  revertChange: [READERS, () => ({}), 409],
  getQuota: [READERS],
  getResource: [READERS],
  listCounterparts: [READERS],
  compareResource: [READERS],
  getTree: [READERS],
  getTreeObject: [READERS],
  listEvents: [READERS],
  getConnection: [READERS],
  previewDeletion: [READERS],
  waitForResource: [READERS],
  getPlatform: [PLATFORM],
  listPlatformOfferings: [PLATFORM],
  getXrd: [PLATFORM],
  checkXrd: [PLATFORM, () => ({ xrd: 'kind: Secret' }), 422],
  checkSetup: [PLATFORM],
  listManagedResources: [PLATFORM],
  getInventoryOverview: [PLATFORM],
  listRetirable: [PLATFORM],
  // Nothing speaks for retiring a resource this young, which only those who could ask are told.
  notifyOfRetirement: [ADMINS, () => ({}), 409],
  snoozeRetirement: [ADMINS, () => ({ days: 1 })],
  exportInventory: [PLATFORM],
  getOfferingFleet: [PLATFORM],
  listImpacts: [PLATFORM],
  listRollouts: [PLATFORM],
  // No such revision, impact or rollout exists, which only those who could use one are told. e2e/fleet has those that do.
  compareRevisions: [PLATFORM, undefined, 404],
  getImpact: [PLATFORM, undefined, 404],
  getImpactMarkdown: [PLATFORM, undefined, 404],
  getResourceImpact: [PLATFORM, undefined, 404],
  getRollout: [PLATFORM, undefined, 404],
  startImpact: [ADMINS, () => ({ revision: 'none' }), 404],
  cancelImpact: [ADMINS, () => ({}), 404],
  startRollout: [
    ADMINS,
    () => ({ revision: 'none', waves: [1], soakSeconds: 0 }),
    404,
  ],
  pauseRollout: [ADMINS, () => ({}), 404],
  resumeRollout: [ADMINS, () => ({}), 404],
  rollBackRollout: [ADMINS, () => ({}), 404],
  cancelRollout: [ADMINS, () => ({}), 404],
  // Narrowed to nothing, since pinning these resources would disturb the rows below.
  holdOffering: [ADMINS, () => ({ namespaces: ['none'] }), 422],
  grantTask: [READERS],
  // For the scaffolder alone, which the template tests exercise.
  getTaskProgress: [[]],
  createResource: [
    WRITERS,
    ({ params }) => ({ ...params, name: unique('new'), spec: {} }),
  ],
  applyManifest: [
    WRITERS,
    ({ xr: { apiVersion, kind, metadata } }) => ({
      apiVersion,
      kind,
      metadata: { name: unique('new'), namespace: metadata.namespace },
      spec: {},
    }),
  ],
  updateResource: [
    WRITERS,
    ({ xr }) => ({ uid: xr.metadata.uid, base: {}, spec: { size: 2 } }),
  ],
  // These offerings have no actions. e2e/offerings has those that do, and the counterparts.
  runAction: [WRITERS, () => ({}), 404],
  promoteToResource: [
    READERS,
    ({ params: { cluster, namespace } }) => ({
      from: { cluster, namespace, name: 'none' },
      differences: [{ path: ['spec', 'size'] }],
    }),
    404,
  ],
  dryRunPaused: [WRITERS, () => ({ paused: false })],
  dryRunRevision: [WRITERS, () => ({ revision: null })],
  setPaused: [WRITERS, () => ({ paused: false })],
  // After setPaused, since a paused resource refuses it.
  reconcile: [WRITERS, () => ({})],
  setRevision: [WRITERS, () => ({ revision: null })],
  setProtection: [WRITERS, () => ({ enabled: false })],
  // These resources have no pull request, which only those who could end one are told.
  withdrawPullRequest: [WRITERS, () => ({}), 404],
  dismissPullRequest: [WRITERS, () => ({}), 404],
  revealConnection: [WRITERS, ({ secret }) => ({ secret })],
  deleteResource: [WRITERS],
};

export const ROUTES: Record<string, Pick<Endpoint, 'method' | 'path'>> = {
  ...endpoints,
  stream: { method: 'GET', path: '/stream' },
};

export function pathOf(route: string, { params, xr, change }: Subject): string {
  const parts: Record<string, string> = {
    ...params,
    uid: xr.metadata.uid,
    id: change ?? randomUUID(),
    from: 'none',
    to: 'none',
    action: 'none',
    task: randomUUID(),
    definition: 'roles.postgresql.sql.m.crossplane.io',
  };
  const path = ROUTES[route].path.replace(/:(\w+)/g, (_, part) => parts[part]);
  if (route === 'compareResource')
    return `${path}?cluster=${params.cluster}&namespace=${params.namespace}&name=none`;
  if (route === 'waitForResource') return `${path}?until=paused`;
  if (route === 'listKeyValues')
    return `${path}?resource=${resourceKey(params)}`;
  return route === 'stream' ? `${path}?detail=${resourceKey(params)}` : path;
}

/** Calls every route as every caller, on a resource in a namespace or, without one, at cluster scope. */
export async function checkRouteTable(
  portal: Portal,
  cluster: Cluster,
  offer: Offer,
  namespace?: string,
) {
  const newSubject = () =>
    widgetWithSecret(cluster, offer, namespace, {
      password: plantedPassword(),
    });
  const shared: Subject = await newSubject();
  const { params } = shared;
  shared.change = await waitFor('its creation to be recorded', async () => {
    const { items } = await portal.as(CALLERS.admin).getHistory({ params });
    return items[0]?.id;
  });
  const outsiders = namespace === 'team-a' ? [] : ['own', 'subGroup'];

  for (const [route, [roles, body, result = 'ok']] of Object.entries(ROWS)) {
    const { method } = ROUTES[route];
    const expected: Fields = {};
    const actual: Fields = {};
    for (const role of Object.keys(CALLERS) as Role[]) {
      const allowed =
        roles.includes(role) &&
        (roles === SIGNED_IN || !outsiders.includes(role));
      const isHidden =
        ROUTES[route].path.startsWith('/changes/') &&
        (!READERS.includes(role) || outsiders.includes(role));
      const forbidden = isHidden ? 404 : 403;
      const refusal = role === 'anonymous' ? 401 : forbidden;
      expected[role] = allowed ? result : refusal;

      const subject =
        method === 'DELETE' && allowed ? await newSubject() : shared;
      const reply = await portal.api(CALLERS[role], pathOf(route, subject), {
        method,
        body: body?.(subject),
      });
      actual[role] = reply.ok ? 'ok' : reply.status;
      if (reply.ok || [refusal, result].includes(reply.status))
        await reply.body?.cancel();
      else actual[role] = `${reply.status} ${await reply.text()}`;
    }
    expect.soft(actual, route).toEqual(expected);
  }
}
