import '@testing-library/jest-dom';
import { configure, screen } from '@testing-library/react';
import { renderPortal } from './__testUtils__/renderPortal';

jest.mock('../ui/OfferingIcon', () => ({ OfferingIcon: () => null }));
jest.setTimeout(120_000);
configure({ asyncUtilTimeout: 60_000 });

const openHome = groups =>
  renderPortal('', {
    getCaller: async () => ({
      ref: 'user:development/guest',
      groups,
      platformClusters: ['prod'],
    }),
    listOfferings: async () => ({ items: [], clusters: [] }),
    listResources: async () => ({ items: [], totalItems: 0 }),
    listApprovals: async () => ({ items: [] }),
  });

describe('a home page with no offering to request', () => {
  it('tells a user without a team who they are signed in as', async () => {
    openHome([]);
    expect(
      await screen.findByText(/as user:development\/guest, who is in no team/),
    ).toHaveTextContent('No offering is open to your teams.');
  });

  it("does not say so to a team's member", async () => {
    openHome(['group:default/team-a']);
    await screen.findByRole('tab', { name: 'Platform' });
    expect(await screen.findByText(/No offering is open/)).toHaveTextContent(
      /^No offering is open to your teams.$/,
    );
  });
});
