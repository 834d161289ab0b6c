import {
  renderInTestApp,
  TestApiProvider,
} from '@backstage/frontend-test-utils';
import { catalogApiRef } from '@backstage/plugin-catalog-react';
import {
  PortalError,
  type FieldError,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import { Route, Routes } from 'react-router-dom';
import { crossplanePortalApiRef } from '../../api/apiRef';
import { rootRouteRef } from '../../routes';
import { Router } from '../Router';

const address = {
  cluster: 'prod',
  offering: 'dbs.example.org',
  namespace: 'team-a',
  name: 'orders',
};
export const RESOURCE = 'resources/prod/dbs.example.org/team-a/orders';

export const resource = {
  ...address,
  uid: '1',
  kind: 'Db',
  version: 'v1',
  owner: 'group:default/team-a',
  entityRef: 'resource:default/orders-1',
  health: 'ready',
  ready: 'True',
  synced: 'True',
  components: [],
  createdAt: '2020-01-01T00:00:00Z',
  spec: { size: 100 },
  status: {},
  conditions: [],
  columns: [],
  progress: { ready: 0, total: 0, since: '2020-01-01T00:00:00Z' },
  composition: { revisions: [] },
  allowed: { update: true, delete: true },
};

export const changeWith = (fields: object = {}) => ({
  ...address,
  type: 'change',
  id: '0194c1f0-0000-7000-8000-000000000001',
  kind: 'Db',
  action: 'edit',
  state: 'awaiting-approval',
  origin: 'portal',
  requestedBy: 'user:default/ann',
  createdAt: '2020-02-01T00:00:00Z',
  updatedAt: '2020-02-01T00:00:00Z',
  diff: [{ path: ['spec', 'size'], before: 100, after: 300 }],
  warnings: [],
  approvals: [],
  decisions: [],
  allowed: {},
  ...fields,
});

export const refuse =
  (status: number, fieldErrors: FieldError[] = []) =>
  async () => {
    const message = `Refused with ${status}`;
    throw new PortalError({ name: 'Error', message, status, fieldErrors });
  };

const offering = {
  cluster: 'prod',
  name: 'dbs.example.org',
  group: 'example.org',
  kind: 'Db',
  title: 'Database',
  compositions: [],
  version: 'v1',
  versions: [{ name: 'v1' }],
  secretInputs: [],
  schema: {
    type: 'object',
    properties: {
      size: { type: 'integer', title: 'Storage' },
      password: { type: 'string', title: 'Admin password' },
    },
  },
};

/** Opens one of the plugin's pages, over a backend that has one resource and answers `calls` as given. */
export function renderPortal(path: string, calls: object) {
  const nothing = async () => ({ items: [] });
  const client = {
    follow: async () => {},
    getCaller: async () => ({ groups: [], platformClusters: ['prod'] }),
    listClusters: nothing,
    listOfferings: nothing,
    listResources: nothing,
    getHistory: nothing,
    getResourceActivity: nothing,
    getOffering: async () => offering,
    getResource: async () => resource,
    getConnection: async () => ({ secrets: [], withheld: [] }),
    ...calls,
  };
  renderInTestApp(
    <TestApiProvider
      apis={[
        [crossplanePortalApiRef, client as object],
        [catalogApiRef, { queryEntities: () => new Promise<never>(() => {}) }],
      ]}
    >
      <Routes>
        <Route path="/infrastructure/*" element={<Router />} />
      </Routes>
    </TestApiProvider>,
    {
      mountedRoutes: { '/infrastructure': rootRouteRef },
      initialRouteEntries: [`/infrastructure/${path}`],
    },
  );
}
