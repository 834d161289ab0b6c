import { createRouteRef, createSubRouteRef } from '@backstage/core-plugin-api';

export const rootRouteRef = createRouteRef({ id: 'crossplane-portal' });

const requestRouteRef = createSubRouteRef({
  id: 'crossplane-portal/request',
  parent: rootRouteRef,
  path: '/offerings/:cluster/:offering',
});

const resourceRouteRef = createSubRouteRef({
  id: 'crossplane-portal/resource',
  parent: rootRouteRef,
  path: '/resources/:cluster/:offering/:namespace/:name',
});

export const routes = {
  root: rootRouteRef,
  request: requestRouteRef,
  resource: resourceRouteRef,
};
