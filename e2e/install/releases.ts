/** A release of Backstage, and how to get an app that was made while it was the newest. */
export interface Release {
  name: string;
  /** Yarn takes nothing published after this day. Without one, the app's own ranges hold. */
  day?: string;
  /** What the app must then have, by `@backstage/` package. */
  core: Record<string, string>;
  /** Packages taken from a later release, since not every registry has this one's. */
  later?: string[];
  /** Holds packages of nearby releases to this one's core. Those for the core name a range, so none reaches the plugins. */
  resolutions?: Record<string, string>;
}

export const NEWEST: Release = {
  name: 'the newest Backstage',
  core: { 'backend-plugin-api': '1.', 'frontend-plugin-api': '1.' },
  // The legacy app's `app-defaults` can lag a release behind.
  resolutions: { '@backstage/frontend-plugin-api@npm:^0.18.1': '^1.0.0' },
};

/** The oldest that the install page names. */
export const OLDEST: Release = {
  name: 'Backstage 1.52',
  day: '2026-06-30',
  core: {
    'backend-plugin-api': '1.9.',
    'frontend-plugin-api': '0.17.',
    'plugin-catalog-node': '2.2.',
  },
  later: [
    '@backstage/frontend-app-api@0.16.6',
    '@backstage/frontend-defaults@0.5.4',
    '@backstage/plugin-scaffolder@1.38.1',
    '@backstage/plugin-scaffolder-backend@4.0.2',
    '@backstage/plugin-scaffolder-node@0.13.5',
    '@backstage/plugin-scaffolder-react@2.0.2',
  ],
  resolutions: {
    // Its breadcrumbs need the next release's core.
    '@backstage/plugin-scaffolder':
      'patch:@backstage/plugin-scaffolder@npm%3A1.38.1#~/scaffolder-without-breadcrumbs.patch',
    '@backstage/backend-openapi-utils@npm:^0.7.0': '0.6.10',
    '@backstage/backend-plugin-api@npm:^1.9.3': '1.9.2',
    '@backstage/catalog-client@npm:^1.16.1': '1.16.0',
    '@backstage/core-app-api@npm:^1.20.3': '1.20.2',
    '@backstage/core-components@npm:^0.18.12': '0.18.11',
    '@backstage/core-plugin-api@npm:^1.12.8': '1.12.7',
    '@backstage/filter-predicates@npm:^0.1.4': '0.1.3',
    '@backstage/frontend-plugin-api@npm:^0.17.3': '0.17.2',
    '@backstage/integration-react@npm:^1.2.20': '1.2.19',
    '@backstage/plugin-app@npm:^0.5.1': '0.4.6',
    '@backstage/plugin-catalog-node@npm:^2.2.3': '2.2.2',
    '@backstage/plugin-catalog-react@npm:^3.2.0': '3.1.0',
    '@backstage/plugin-events-node@npm:^0.4.24': '0.4.23',
    '@backstage/plugin-permission-node@npm:^0.11.2': '0.11.1',
    '@backstage/plugin-permission-react@npm:^0.5.3': '0.5.2',
    '@backstage/plugin-techdocs-react@npm:^1.3.13': '1.3.12',
    '@backstage/ui@npm:^0.15.0': '0.16.0',
    '@backstage/ui@npm:^0.17.0': '0.16.0',
  },
};

/** The release of the dynamic plugin loader that is tested. */
export const WITH_LOADER: Release = {
  name: 'Backstage 1.55',
  day: '2026-09-20',
  core: {
    'backend-dynamic-feature-service': '0.8.',
    'backend-plugin-api': '1.10.',
  },
};
