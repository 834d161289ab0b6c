import { expect } from '../harness';
import { checkRouteTable, ROUTES, ROWS } from './routeTable';
import { test, untilOffered, untilSubGroupKnown } from './widgets';

test.beforeAll(({ portal }) => untilSubGroupKnown(portal));

// A unit test of the router shows that it serves nothing but these.
test('every route has a row in the access table', () => {
  expect(Object.keys(ROWS).sort()).toEqual(Object.keys(ROUTES).sort());
});

test("the access table holds in a team's namespace", ({
  portal,
  cluster,
  widgets,
}) => checkRouteTable(portal, cluster, widgets, 'team-a'));

test('the access table holds in a namespace that nobody owns', async ({
  portal,
  cluster,
  widgets,
  scratch,
}) => {
  const namespace = await scratch.namespace();
  await untilOffered(portal, widgets.name, namespace);
  await checkRouteTable(portal, cluster, widgets, namespace);
});

test('the access table holds at cluster scope', async ({
  portal,
  cluster,
  scratch,
}) => {
  const offer = await scratch.offer({
    scope: 'Cluster',
    spec: { type: 'object', properties: { size: { type: 'integer' } } },
  });
  await untilOffered(portal, offer.name, '_');
  await checkRouteTable(portal, cluster, offer);
});
