export const activityMessages = {
  title: 'Activity',
  none: 'No activity is on record',
  noneHint:
    'Changes, changes of health and reveals of credentials appear here.',
  noMatch: 'No activity matches these filters',
  recent: 'Recent activity',
  chart: {
    title: 'Health over time',
    now: 'Now',
    hint: 'As far as the portal saw it, for up to {{days}} days.',
  },
  past: 'Activity under this name',
  more: 'Show more',
  health: 'Health went from {{before}} to {{after}}',
  revealed: '{{who}} revealed the Secret {{secret}}',
  show: 'Show',
  type: {
    all: 'All',
    change: 'Changes',
    health: 'Health',
    reveal: 'Reveals',
  },
  state: 'State',
  filters: 'Filters',
  searchHint:
    'Search by resource, person, action, reason or field. The export has the newest 10,000 that match.',
  export: 'Export as CSV',
} as const;
