import {
  renderInTestApp,
  TestApiProvider,
} from '@backstage/frontend-test-utils';
import { PortalError } from '@crossplane-portal/plugin-crossplane-portal-common';
import '@testing-library/jest-dom';
import { configure, screen, waitFor, within } from '@testing-library/react';
import userEvent from '@testing-library/user-event';
import { Route, Routes } from 'react-router-dom';
import { crossplanePortalApiRef } from '../api/apiRef';
import { PortalProvider } from '../api/PortalProvider';
import { rootRouteRef } from '../routes';
import { ClusterNotices } from '../status/ClusterNotices';
import { ResourcePage } from './ResourcePage';

// States that the shared sandbox cannot be put in without disturbing other tests.

jest.mock('@backstage/plugin-catalog-react', () => ({
  EntityRefLink: () => null,
  catalogApiRef: { id: 'plugin.catalog.service' },
}));
jest.setTimeout(120_000);
configure({ asyncUtilTimeout: 30_000 });

const summary = {
  cluster: 'prod',
  offering: 'dbs.example.org',
  namespace: 'team-a',
  name: 'orders',
  uid: '1',
  kind: 'Db',
  owner: 'group:default/team-a',
  entityRef: 'resource:default/orders-1',
  health: 'ready',
  ready: 'True',
  synced: 'True',
  components: [],
  createdAt: '2030-01-01T00:00:00Z',
};
const detail = {
  ...summary,
  spec: {},
  status: {},
  conditions: [],
  columns: [],
  progress: { ready: 0, total: 0, since: '2020-01-01T00:00:00Z' },
  composition: { revisions: [] },
  allowed: { update: true, delete: true, reveal: true },
};
const pullRequest = {
  url: 'https://git.example.org/pulls/7',
  action: 'update',
  state: 'open',
};
const secret = {
  name: 'orders',
  namespace: 'team-a',
  keys: ['endpoint', 'password', 'database'],
  revision: '1',
};
const refuse = status => () =>
  Promise.reject(
    new PortalError({
      name: 'Error',
      message: `Refused with ${status}`,
      status,
    }),
  );

async function show(calls) {
  const client = {
    follow: async () => {},
    listClusters: async () => ({ items: [] }),
    listOfferings: async () => ({ items: [] }),
    getHistory: async () => ({ items: [] }),
    getResourceActivity: async () => ({ items: [] }),
    getResource: async () => detail,
    getOffering: async () => ({ schema: { type: 'object' } }),
    getCaller: async () => ({ groups: [], platformClusters: [] }),
    getConnection: async () => ({
      secrets: [secret],
      withheld: [],
      canReveal: true,
    }),
    ...calls,
  };
  renderInTestApp(
    <TestApiProvider apis={[[crossplanePortalApiRef, client]]}>
      <PortalProvider>
        <ClusterNotices />
        <Routes>
          <Route
            path=":cluster/:offering/:namespace/:name"
            element={<ResourcePage />}
          />
        </Routes>
      </PortalProvider>
    </TestApiProvider>,
    {
      mountedRoutes: { '/infrastructure': rootRouteRef },
      initialRouteEntries: ['/prod/dbs.example.org/team-a/orders'],
    },
  );
  await screen.findByText('Details');
}

it('shows the last state of a cluster that is out of reach as just that', async () => {
  await show({
    getResource: refuse(503),
    listResources: async () => ({
      items: [{ ...summary, stale: true, incomplete: true }],
    }),
    listClusters: async () => ({
      items: [
        {
          name: 'prod',
          title: 'Production',
          state: 'unreachable',
          problems: [],
        },
      ],
    }),
  });
  expect(screen.getByRole('status')).toHaveTextContent(
    /Ready.*Stale.*Incomplete/,
  );
  expect(
    await screen.findByText(/The cluster Production is out of reach/),
  ).toBeVisible();
});

it('shows a request that is still a pull request, without a health', async () => {
  await show({
    getResource: refuse(404),
    listResources: async () => ({
      items: [
        {
          ...summary,
          uid: '',
          pullRequest: { ...pullRequest, action: 'create' },
        },
      ],
    }),
  });
  expect(screen.getByText('Pull request open')).toHaveAttribute(
    'href',
    pullRequest.url,
  );
  expect(screen.queryByRole('status', { name: 'Health' })).toBeNull();
});

it('links to the pull request that an action opened', async () => {
  await show({ setPaused: async () => ({ pullRequest, warnings: [] }) });
  await userEvent.click(screen.getByText('Actions'));
  await userEvent.click(screen.getByText('Pause'));
  expect(await screen.findByText('Pull request open')).toHaveAttribute(
    'href',
    pullRequest.url,
  );
});

it('says why an action or a reveal was refused', async () => {
  await show({ setPaused: refuse(409), revealConnection: refuse(429) });
  await userEvent.click(await screen.findByText('Reveal'));
  expect(await screen.findByText('Refused with 429')).toBeVisible();
  await userEvent.click(screen.getByText('Actions'));
  await userEvent.click(screen.getByText('Pause'));
  expect(await screen.findByText('Refused with 409')).toBeVisible();
});

it('shows that an action runs, and drops its failure once the resource is as wanted', async () => {
  let health = 'ready';
  let answer;
  const setPaused = () => new Promise((_, reject) => (answer = reject));
  await show({ setPaused, getResource: async () => ({ ...detail, health }) });
  await userEvent.click(screen.getByText('Actions'));
  await userEvent.click(screen.getByText('Pause'));
  await screen.findByText('Sending “Pause”…');
  answer(new TypeError('Failed to fetch'));
  await screen.findByText(/could not be reached/);

  await userEvent.click(screen.getByText('Try again'));
  await screen.findByText('Sending “Pause”…');
  // It arrived, and only the answer was lost.
  health = 'paused';
  answer(new TypeError('Failed to fetch'));
  await screen.findByText('Paused');
  await waitFor(() =>
    expect(screen.queryByText(/could not be reached|Sending/)).toBeNull(),
  );
});

it("offers a viewer no action and no value, but the platform's snippet", async () => {
  const snippet = { title: 'ExternalSecret', text: 'kind: ExternalSecret' };
  await show({
    getResource: async () => ({ ...detail, allowed: {} }),
    getConnection: async () => ({
      secrets: [{ ...secret, snippet }],
      withheld: [{ name: 'old', reason: 'It is older than its owner.' }],
      canReveal: false,
    }),
  });
  expect(
    await screen.findByText(/old is not offered: It is older/),
  ).toBeVisible();
  expect(screen.queryByText(/^(Edit|Actions|Reveal|psql|URL)$/)).toBeNull();
  expect(screen.queryByLabelText('Copy password')).toBeNull();
  await userEvent.click(
    within(screen.getByRole('region', { name: 'Connection' })).getByText(
      'Kubernetes',
    ),
  );
  expect(screen.getByText(snippet.text)).toBeVisible();
  expect(screen.queryByText(/envFrom/)).toBeNull();
});

it('says what stands in the way of a merge, and gives others no link', async () => {
  const hindered = {
    ...pullRequest,
    url: '',
    conflict: true,
    pushedByOthers: true,
    failedChecks: ['lint', 'policy'],
  };
  await show({
    getResource: async () => ({ ...detail, pullRequest: hindered }),
  });
  expect(screen.getByText('Pull request open').closest('a')).toBeNull();
  expect(screen.getByText('Conflict')).toBeVisible();
  expect(screen.getByText(/Someone else has pushed/)).toBeVisible();
  expect(screen.getByText(/have failed: lint, policy/)).toBeVisible();
  expect(screen.queryByText('Withdraw')).toBeNull();
});

it('says why a merged change has not reached the cluster', async () => {
  const syncError = 'The Flux Kustomization prod is suspended.';
  await show({
    getResource: async () => ({
      ...detail,
      pullRequest: { ...pullRequest, state: 'merged', syncError },
    }),
  });
  expect(screen.getByText('Sync held up')).toBeVisible();
  expect(screen.getByText(/needs to act/)).toHaveTextContent(syncError);
});

it('follows the pull request of an action through its withdrawal and dismissal', async () => {
  let current;
  const becomes = next => async () => {
    current = next;
    return { pullRequest: next, warnings: [] };
  };
  const withdrawPullRequest = jest
    .fn()
    .mockImplementationOnce(refuse(503))
    .mockImplementation(becomes({ ...pullRequest, state: 'closed' }));
  await show({
    getResource: async () => ({
      ...detail,
      pullRequest: current,
      allowed: { update: true, withdraw: true },
    }),
    setPaused: becomes(pullRequest),
    withdrawPullRequest,
    dismissPullRequest: becomes(undefined),
  });
  await userEvent.click(screen.getByText('Actions'));
  await userEvent.click(screen.getByText('Pause'));
  await userEvent.click(await screen.findByText('Withdraw'));
  const dialog = within(screen.getByRole('dialog'));
  await userEvent.click(dialog.getByText('Withdraw'));
  expect(await dialog.findByText('Refused with 503')).toBeVisible();
  await userEvent.click(dialog.getByText('Withdraw'));
  await userEvent.click(await screen.findByText('Dismiss'));

  await waitFor(() => expect(screen.queryByText(/^Pull request/)).toBeNull());
  expect(withdrawPullRequest.mock.lastCall[0].body).toEqual({
    url: pullRequest.url,
  });
});

describe('resuming', () => {
  async function resume(parts, destructive) {
    const setPaused = jest.fn(async () => ({ ...summary, warnings: [] }));
    await show({
      getResource: async () => ({ ...detail, health: 'paused' }),
      dryRunPaused: async () => ({
        preview: { state: 'complete', destructive, parts },
      }),
      setPaused,
    });
    await userEvent.click(screen.getByText('Actions'));
    await userEvent.click(screen.getByText('Resume'));
    return setPaused;
  }
  const disk = { kind: 'Disk', name: 'data', resourceName: 'disk', fields: [] };

  it('asks nothing if no part would change', async () => {
    const setPaused = await resume([{ ...disk, action: 'keep' }], false);
    await waitFor(() => expect(setPaused).toHaveBeenCalledTimes(1));
  });

  it('needs the name if a part would be deleted', async () => {
    const setPaused = await resume([{ ...disk, action: 'delete' }], true);
    const name = await screen.findByLabelText('Type orders to confirm');
    await userEvent.type(name, 'ord{Enter}');
    expect(setPaused).not.toHaveBeenCalled();
    await userEvent.type(name, 'ers{Enter}');
    await waitFor(() => expect(setPaused).toHaveBeenCalledTimes(1));
  });
});
