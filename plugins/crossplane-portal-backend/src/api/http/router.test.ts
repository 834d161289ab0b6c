import { endpoints } from '@crossplane-portal/plugin-crossplane-portal-common';
import { errorReply } from './errorReply';
import { createRouter } from './router';

describe('createRouter', () => {
  // The access table in e2e/security has a row for each of these, so no route can go without one.
  it('serves the endpoints and the stream, and nothing else', () => {
    const served = createRouter({})
      .stack.filter(layer => layer.handle !== errorReply)
      .map(({ route, name }) =>
        route
          ? `${Object.keys(route.methods).join().toUpperCase()} ${route.path}`
          : name,
      );
    expect(served).toEqual([
      ...Object.values(endpoints).map(
        ({ method, path }) => `${method} /v1${path}`,
      ),
      'GET /v1/stream',
    ]);
  });
});
