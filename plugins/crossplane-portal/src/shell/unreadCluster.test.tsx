import '@testing-library/jest-dom';
import { configure, screen, waitFor } from '@testing-library/react';
import { renderPortal, resource, RESOURCE } from './__testUtils__/renderPortal';

jest.mock('../ui/OfferingIcon', () => ({ OfferingIcon: () => null }));
jest.setTimeout(120_000);
configure({ asyncUtilTimeout: 60_000 });

describe('while a cluster cannot be read', () => {
  it('the Environments tab does not say that there is no counterpart', async () => {
    renderPortal(`${RESOURCE}?tab=environments`, {
      getResource: async () => ({ ...resource, environment: 'staging' }),
      listCounterparts: async () => ({ items: [], warnings: ['Not read.'] }),
    });
    await screen.findByText('Not read.');
    expect(screen.queryByText(/No namespace of its team/)).toBeNull();
  });

  it('a reference is a text box, and is not called missing', async () => {
    const offering = {
      cluster: 'prod',
      name: resource.offering,
      title: 'Database',
      group: 'example.org',
      kind: 'Db',
      version: 'v1',
      versions: [{ name: 'v1' }],
      namespaces: ['team-a'],
      compositions: [],
      secretInputs: [],
      schema: {
        type: 'object',
        properties: {
          source: {
            type: 'string',
            'x-ui-reference': { offering: resource.offering },
          },
        },
      },
    };
    const cluster = { name: 'prod', state: 'unreachable', problems: [] };
    renderPortal(`${RESOURCE}/edit`, {
      getResource: async () => ({ ...resource, spec: { source: 'shop' } }),
      getOffering: async () => offering,
      listOfferings: async () => ({ items: [offering] }),
      listClusters: async () => ({ items: [cluster] }),
    });
    await waitFor(() =>
      expect(screen.getByRole('textbox', { name: 'Source' })).toHaveValue(
        'shop',
      ),
    );
    expect(screen.queryByText(/does not exist/)).toBeNull();
  });
});
