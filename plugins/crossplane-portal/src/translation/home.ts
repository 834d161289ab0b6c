export const homeMessages = {
  allOfferings: 'All offerings',
  about: '{{amount}} a month by default',
  noneOpen: 'No offering is open to your teams.',
  noTeam:
    'You are signed in as {{user}}, who is in no team. Ask the platform team to add you to one, and then sign in again.',
  resources: 'Your teams’ resources',
  needsYou: 'Needs attention',
  troubled: 'Not working',
  approvals: 'For you to approve',
  expiring: 'Expiring',
  seeAll: 'See all',
  nothing:
    'Nothing of your teams’ is failing or expires within {{days}} days, and no approval waits for you.',
  nothingKnown:
    'Nothing is known to need you, but not everything could be read.',
} as const;
