import '@testing-library/jest-dom';
import {
  configure,
  fireEvent,
  screen,
  waitFor,
  within,
} from '@testing-library/react';
import {
  changeWith,
  refuse,
  renderPortal,
  resource,
  RESOURCE,
} from './__testUtils__/renderPortal';

jest.mock('@backstage/plugin-catalog-react', () => ({
  ...jest.requireActual('@backstage/plugin-catalog-react'),
  EntityRefLink: () => null,
}));
jest.setTimeout(120_000);
configure({ asyncUtilTimeout: 30_000 });

const waiting = changeWith();
const CHANGE = `changes/${waiting.id}`;
const harmless = { state: 'complete', destructive: false, parts: [] };
const policies = [
  {
    name: 'large',
    effect: 'approve',
    message: 'That is large.',
    approvers: ['group:default/platform'],
  },
];
const deletion = {
  deleted: [],
  orphaned: [],
  blockers: [],
  dependents: [],
  warnings: [],
};
const held = {
  ...resource,
  warnings: [],
  change: { id: waiting.id, state: 'awaiting-approval' },
};

const dialog = () => within(screen.getByRole('dialog'));
async function press(text, scope = screen) {
  const button = await scope.findByText(text, { selector: 'button, li, a' });
  await waitFor(() => expect(button).toBeEnabled());
  fireEvent.click(button);
}
const type = async (label, value) =>
  fireEvent.change(await screen.findByLabelText(label), { target: { value } });
const sees = async text => expect(await screen.findByText(text)).toBeVisible();
const settingOf = async (label, scope = screen) =>
  (await scope.findByText(label, { selector: 'dt' })).nextSibling;

beforeEach(() => sessionStorage.clear());

describe("a change's page", () => {
  it('offers nothing that is not allowed, and speaks of an ended change in the past', async () => {
    const disk = { action: 'delete', kind: 'Disk', name: 'd', fields: [] };
    renderPortal(CHANGE, {
      getChange: async () =>
        changeWith({
          state: 'outdated',
          note: 'Its size has moved.',
          reason: '<b>Sale</b>',
          preview: { ...harmless, destructive: true, parts: [disk] },
          approvals: [{ policy: 'large', message: 'Large', approvers: [] }],
          pullRequest: { url: 'data:text/html,x', state: 'merged' },
        }),
    });
    expect(await settingOf('Storage')).toHaveTextContent('100 → 300');
    await sees(/was not made.*Its size has moved/);
    await sees('<b>Sale</b>');
    await sees('This was to delete parts');
    await sees('Not approved');
    expect(
      screen.queryByText(
        /^(Approve|Reject|Withdraw|Undo…|Enter secret values|Open on the Git host)$|waiting for sync|Will be/,
      ),
    ).toBeNull();
  });

  it('says so to someone who may not read it', async () => {
    renderPortal(CHANGE, { getChange: refuse(403) });
    expect(await screen.findByRole('alert')).toHaveTextContent(
      'You do not have access',
    );
  });

  it('keeps the dialog to say that someone else was first', async () => {
    let current = changeWith({ allowed: { approve: true } });
    renderPortal(CHANGE, {
      getChange: async () => current,
      approveChange() {
        current = changeWith({ state: 'rejected' });
        return refuse(409)();
      },
    });
    await press('Approve');
    await press('Approve', dialog());
    await sees('This change was rejected.');
    expect(dialog().getByText('Refused with 409')).toBeVisible();
  });

  it('takes secret values again, masked', async () => {
    const path = ['spec', 'password'];
    const enterSecrets = jest.fn(async () => changeWith({ state: 'applied' }));
    renderPortal(CHANGE, {
      getChange: async () =>
        changeWith({
          state: 'awaiting-secrets',
          secretFields: [path],
          allowed: { enterSecrets: true },
        }),
      enterSecrets,
    });
    await press('Enter secret values');
    expect(await screen.findByLabelText('Admin password')).toHaveAttribute(
      'type',
      'password',
    );
    expect(dialog().getByText('Send')).toBeDisabled();
    await type('Admin password', ' hunter2');
    await press('Send');
    await waitFor(() => expect(screen.queryByRole('dialog')).toBeNull());
    expect(enterSecrets.mock.lastCall[0].body).toEqual({
      values: [{ path, value: ' hunter2' }],
    });
  });
});

describe('undo', () => {
  const applied = changeWith({ state: 'applied', allowed: { revert: true } });

  it('names a field that has changed since, and sends nothing', async () => {
    renderPortal(CHANGE, {
      getChange: async () => applied,
      revertChange: refuse(409, [
        { path: ['spec', 'size'], message: 'It has changed since.' },
      ]),
    });
    await press('Undo…');
    await sees('Storage: It has changed since.');
    expect(dialog().getByText('Undo')).toBeDisabled();
  });

  it.each([
    ['protect', []],
    ['resume', [{ path: ['spec', 'size'], after: 1 }]],
  ])('of a %s waits for no preview', async (action, diff) => {
    const revertChange = jest.fn(async ({ query }) =>
      query ? { diff, warnings: [] } : held,
    );
    renderPortal(CHANGE, {
      getChange: async () => ({ ...applied, action }),
      revertChange,
    });
    await press('Undo…');
    await press('Undo', dialog());
    await waitFor(() => expect(revertChange).toHaveBeenCalledTimes(2));
    expect(revertChange.mock.lastCall[0].query).toBeUndefined();
  });

  it('is reviewed like any change, and leads to the new one', async () => {
    const id = waiting.id.replace(/1$/, '2');
    const revertChange = jest.fn(async ({ query }) =>
      query?.dryRun
        ? {
            diff: [{ path: ['spec', 'size'], before: 300, after: 100 }],
            preview: { ...harmless, state: 'partial', destructive: true },
            warnings: [],
            policies,
          }
        : { ...held, change: { ...held.change, id } },
    );
    renderPortal(CHANGE, {
      getChange: async ({ params }) =>
        params.id === id ? changeWith({ id, reverts: applied.id }) : applied,
      revertChange,
    });
    await press('Undo…');
    await sees(/does not restore data, or masked values/);
    expect(await settingOf('Storage', dialog())).toHaveTextContent('300 → 100');
    await type('Reason (optional)', ' Too dear ');
    await screen.findByLabelText('Type orders to confirm');
    expect(dialog().getByText('Ask for approval')).toBeDisabled();
    await type('Type orders to confirm', 'orders');
    await press('Ask for approval');
    await sees('Undo a change to orders');
    expect(revertChange.mock.lastCall[0].body).toEqual({ reason: 'Too dear' });
  });
});

it('tells an approver in the inbox that an approved change was not made after all', async () => {
  let inbox = [changeWith({ allowed: { approve: true } })];
  const approveChange = jest.fn(async () => {
    inbox = [];
    return changeWith({ state: 'outdated', note: 'Its size has moved.' });
  });
  renderPortal('approvals', {
    listChanges: async ({ query }) => ({
      items: query.awaitingMe ? inbox : [],
    }),
    approveChange,
  });
  await press('Approve');
  await type('Comment (optional)', 'Fine');
  await press('Approve', dialog());
  await sees(/after your decision: Outdated. Its size has moved/);
  await sees('Nothing is waiting for your approval');
  expect(approveChange.mock.lastCall[0].body).toEqual({ comment: 'Fine' });
});

it('does not call an inbox empty that could not be read in full', async () => {
  renderPortal('approvals', {
    listChanges: async ({ query }) => ({
      items: [],
      warnings: query.awaitingMe ? ['Some may be missing.'] : undefined,
    }),
  });
  await sees('Some may be missing.');
  expect(screen.queryByText(/Nothing is waiting/)).toBeNull();
});

it("gives a policy's refusal of a delete before the name is typed", async () => {
  renderPortal(RESOURCE, {
    previewDeletion: async () => ({
      ...deletion,
      policies: [{ name: 'keep', effect: 'deny', message: 'Keep it.' }],
    }),
  });
  await press('Actions');
  await press('Delete…');
  await sees('Keep it.');
  expect(dialog().queryByRole('textbox')).toBeNull();
});

describe('a write that has to wait', () => {
  const WAITS = /This change is not made until/;
  const getChange = async () => waiting;

  it('leads from an action to its change, and claims nothing', async () => {
    renderPortal(RESOURCE, { getChange, reconcile: async () => held });
    await press('Actions');
    await press('Reconcile now');
    await sees(WAITS);
    expect(screen.queryByText(/has been asked to reconcile/)).toBeNull();
  });

  it('says in the delete dialog who must approve, and sends the reason', async () => {
    const deleteResource = jest.fn(async () => held);
    renderPortal(RESOURCE, {
      getChange,
      deleteResource,
      previewDeletion: async () => ({ ...deletion, policies }),
    });
    await press('Actions');
    await press('Delete…');
    await sees('platform');
    await type('Type orders to confirm', 'orders');
    await type('Reason (optional)', 'Unused');
    await press('Ask for approval');
    await sees(WAITS);
    expect(deleteResource.mock.lastCall[0].query).toEqual({
      uid: '1',
      reason: 'Unused',
    });
  });

  it('learns of a policy that needs the preview, in the review of an edit', async () => {
    const updateResource = jest.fn(async ({ query }) =>
      query.dryRun
        ? {
            manifest: {},
            defaultedSpec: {},
            warnings: [],
            ...(query.preview !== false && { preview: harmless, policies }),
          }
        : held,
    );
    renderPortal(`${RESOURCE}/edit`, { getChange, updateResource });
    await type('Storage', '300');
    fireEvent.submit(document.querySelector('form'));
    await type('Reason (optional)', 'Sale');
    await press('Ask for approval');
    await sees(WAITS);
    expect(updateResource.mock.lastCall[0].body).toMatchObject({
      spec: { size: 300 },
      reason: 'Sale',
    });
  });

  it("does not pass for none on the resource's page, where it cannot be read", async () => {
    renderPortal(RESOURCE, { getHistory: refuse(429) });
    expect(await screen.findByText(/is waiting could not/)).toBeVisible();
  });
});

it("pages through a deleted resource's activity", async () => {
  const outside = { origin: 'cluster', state: 'applied' };
  const first = [
    changeWith({
      ...outside,
      action: 'delete',
      requestedBy: undefined,
      foundLater: true,
      diff: [],
    }),
    changeWith({ id: '2', type: 'reveal', by: 'user:default/bo', secret: 's' }),
  ];
  const second = [
    changeWith({ id: '3', type: 'health', before: 'ready', after: 'failing' }),
    changeWith({ ...outside, id: '4', requestedBy: 'kubectl-edit' }),
  ];
  renderPortal(RESOURCE, {
    getResource: refuse(404),
    getResourceActivity: async ({ query }) =>
      query.cursor ? { items: second } : { items: first, nextCursor: 'next' },
  });
  await press('Show more');
  await screen.findByText('Storage');
  const activity = within(screen.getByRole('region', { name: /^Activity/ }));
  expect(activity.getAllByRole('listitem').map(row => row.textContent)).toEqual(
    [
      expect.stringMatching(
        /^Delete orders.*Outside the portal ·.*not watching/,
      ),
      expect.stringMatching(/^bo revealed the Secret s/),
      expect.stringMatching(/^Health went from Ready to Failing/),
      expect.stringMatching(/Outside the portal, by kubectl-edit.*100 → 300/),
    ],
  );
});

describe('deletion on expiry', () => {
  const expired = { ...resource, expiresAt: '2020-01-31', onExpiry: 'delete' };

  it('says what holds an overdue deletion up, and extends from now', async () => {
    const updateResource = jest.fn(async () => ({ ...resource, warnings: [] }));
    const attempt = {
      action: 'delete',
      state: 'failed',
      note: 'It is in use.',
    };
    renderPortal(RESOURCE, {
      getResource: async () => expired,
      getHistory: async ({ query }) => ({
        items: query.state ? [] : [changeWith(attempt)],
      }),
      updateResource,
    });
    await sees('It was due to be deleted, and is still here');
    await sees(/latest attempt to delete it: Failed. It is in use/);
    await press('Extend by 7 days');
    await sees(/Its expiry was moved to/);
    const { expiresAt, ...body } = updateResource.mock.lastCall[0].body;
    expect((Date.parse(expiresAt) - Date.now()) / 86_400_000).toBeCloseTo(7);
    expect(body).toEqual({
      uid: '1',
      base: resource.spec,
      spec: resource.spec,
      baseLinks: { expiresAt: '2020-01-31', onExpiry: 'delete' },
    });
  });

  it('does not blame a deletion from before the expiry, nor offer a viewer to extend', async () => {
    const earlier = { action: 'delete', createdAt: '2020-01-02T00:00:00Z' };
    renderPortal(RESOURCE, {
      getResource: async () => ({ ...expired, allowed: {} }),
      getHistory: async ({ query }) => ({
        items: query.state ? [] : [changeWith(earlier)],
      }),
    });
    await sees(/No attempt to delete it is on record/);
    expect(screen.queryByText(/^Extend/)).toBeNull();
  });

  it('is not switched on for a date that has passed', async () => {
    const updateResource = jest.fn();
    renderPortal(`${RESOURCE}/edit`, {
      getResource: async () => ({ ...expired, onExpiry: undefined }),
      updateResource,
    });
    fireEvent.click(await screen.findByLabelText('Delete it then'));
    fireEvent.submit(document.querySelector('form'));
    await sees(/would be deleted at once/);
    expect(updateResource).not.toHaveBeenCalled();
  });
});
