import { expect, test } from '@playwright/test';
import { Snapshot } from '../snapshots';
import { openApiBreaks } from './openApi';

const read = () => JSON.parse(new Snapshot('0d6a031').read('openapi.json'));

/** Makes an edit to the released document, and compares the two. */
function breaksOf(edit) {
  const today = read();
  const { get: list, post: create } = today.paths['/resources'];
  const schemaOf = part => part.content['application/json'].schema;
  edit({
    today,
    list,
    create,
    request: schemaOf(create.requestBody),
    item: schemaOf(list.responses['2XX']).properties.items.items,
    parameter: name => list.parameters.find(p => p.name === name),
  });
  return openApiBreaks(read(), today);
}

test('new routes, optional inputs, statuses and response fields are additions', () => {
  const additions = ({ today, list, create, request, item }) => {
    today.paths['/policies'] = { get: list };
    list.parameters.push({ name: 'sort', in: 'query', schema: {} });
    create.responses['409'] = create.responses.default;
    request.properties.reason = { type: 'string' };
    item.properties.cost = { type: 'number' };
    item.required.push('cost');
  };
  expect(breaksOf(additions)).toEqual([]);
});

const BREAKS = {
  'GET /me: was removed': ({ today }) => delete today.paths['/me'],
  'servers: was changed': ({ today }) => today.servers.pop(),
  'GET /resources operationId: was changed': ({ list }) =>
    (list.operationId = 'list'),
  'GET /resources query.cursor: was removed': ({ list }) =>
    list.parameters.pop(),
  'GET /resources query.q: is required now': ({ parameter }) =>
    (parameter('q').required = true),
  'GET /resources query.limit: maximum went from 1000 to 500': ({
    parameter,
  }) => (parameter('limit').schema.maximum = 500),
  'GET /resources query.health: lost the value "deleting"': ({ parameter }) =>
    parameter('health').schema.anyOf[0].enum.pop(),
  'GET /resources body: is required now': ({ list, create }) =>
    (list.requestBody = create.requestBody),
  'POST /resources body.reason: is required now': ({ request }) =>
    request.required.push('reason'),
  'POST /resources 2XX: was removed': ({ create }) =>
    delete create.responses['2XX'],
  'GET /resources 2XX.items[].owner: was removed': ({ item }) =>
    delete item.properties.owner,
  'GET /resources 2XX.items[].uid: is optional now': ({ item }) =>
    item.required.splice(item.required.indexOf('uid'), 1),
  'GET /resources 2XX.items[].uid: type went from "string" to "number"': ({
    item,
  }) => (item.properties.uid.type = 'number'),
};

for (const [complaint, edit] of Object.entries(BREAKS))
  test(complaint, () => expect(breaksOf(edit)).toEqual([complaint]));

test('a break in a shared component is found', () => {
  expect(
    breaksOf(
      ({ today }) =>
        delete today.components.schemas.Error.properties.fieldErrors,
    ),
  ).toContain('GET /me default.fieldErrors: was removed');
});
