import type { ResourceEvent } from '@crossplane-portal/plugin-crossplane-portal-common';

/** What controllers say on every pass, or of their own workings. */
const CHATTER = new Set([
  'CompositionSelection',
  'SelectComposition',
  'CompositionUpdatePolicy',
  'ComposeResources',
  'ConfigureCompositeResource',
  'BindCompositeResource',
  'PublishConnectionSecret',
  'PropagateConnectionSecret',
  'PendingExternalResource',
]);

export const EVENT_VIEWS = ['milestones', 'warnings', 'all'] as const;

/** A warning is always a milestone, and so is any reason that is not known to be chatter. */
export const EVENT_FILTERS: Record<
  (typeof EVENT_VIEWS)[number],
  (event: ResourceEvent) => boolean
> = {
  milestones: ({ type, reason }) => type === 'Warning' || !CHATTER.has(reason),
  warnings: ({ type }) => type === 'Warning',
  all: () => true,
};
