import { render, screen } from '@testing-library/react';
import { ClusterNotices } from './ClusterNotices';
import { OfferingNotices } from './OfferingNotices';

let mockStatus;
jest.mock('../translation', () => ({ useT: () => key => key }));
jest.mock('../api/live/hooks', () => ({ useStreamInterrupted: () => false }));
jest.mock('../api/hooks', () => ({
  useClusters: () => ({
    data: [{ name: 'prod', state: 'connected', ...mockStatus }],
  }),
  useOfferings: () => ({
    data: {
      items: ['dbs', 'buckets'].map(name => ({ name, problem: `No ${name}` })),
    },
  }),
}));

it('offers a role only to those who are sent one', () => {
  mockStatus = { problems: ['Refused'], missingRole: 'kind: ClusterRole' };
  const { rerender } = render(<ClusterNotices />);
  expect(screen.getByLabelText('shell.cluster.role').textContent).toBe(
    'kind: ClusterRole',
  );
  mockStatus = { problems: ['Refused'] };
  rerender(<ClusterNotices />);
  expect(screen.queryByText('shell.cluster.showRole')).toBeNull();
});

it('tells of only the offerings that a list is narrowed to', () => {
  render(<OfferingNotices names={['dbs']} />);
  expect(screen.getByRole('alert').textContent).toBe('No dbs');
});
