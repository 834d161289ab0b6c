export const shellMessages = {
  title: 'Infrastructure',
  home: 'Home',
  trail: {
    label: 'Breadcrumb',
    change: 'Change',
    impact: 'Impact',
    rollout: 'Rollout',
  },
  offerings: 'Offerings',
  resources: 'My resources',
  loading: 'Loading',
  retry: 'Try again',
  cancel: 'Cancel',
  close: 'Close',
  copy: 'Copy {{what}}',
  copied: 'Copied',
  copyFailed: 'The browser did not allow copying',
  noSuchPage: 'There is no such page',
  interrupted:
    'Live updates are interrupted, so this may be out of date. Reconnecting…',
  error: {
    forbidden: 'You do not have access to this',
    notFound: 'Not found',
    unreachable: 'Out of reach',
    other: 'Something went wrong',
  },
  cluster: {
    unreachable:
      'The cluster {{cluster}} is out of reach. What you see of it is the last known state.',
    connecting:
      'Still connecting to the cluster {{cluster}}. Some of it may be missing here.',
    connected: 'Part of the cluster {{cluster}} cannot be read.',
    showRole: 'Show a role that allows this',
    checkRole:
      'Check its kinds before you apply it: any team can make a resource refer to a kind.',
    role: 'ClusterRole for the portal',
  },
} as const;
