import { PortalError } from '@crossplane-portal/plugin-crossplane-portal-common';
import {
  act,
  cleanup,
  configure,
  fireEvent,
  screen,
  waitFor,
} from '@testing-library/react';
import { renderRequest } from './__testUtils__/renderRequest';
import {
  click,
  input,
  shows,
  type,
} from '../form/editor/__testUtils__/userActions';

jest.mock('@backstage/core-plugin-api', () => ({
  ...jest.requireActual('@backstage/core-plugin-api'),
  useRouteRef: () => () => '/',
}));
jest.mock('../ui/OfferingIcon', () => ({ OfferingIcon: () => null }));
// CodeMirror needs a browser's layout.
jest.mock('@uiw/react-codemirror', () => ({
  ...jest.requireActual('@uiw/react-codemirror'),
  __esModule: true,
  default: ({ value, onChange }) => (
    <textarea
      aria-label="Text"
      value={value}
      onChange={event => onChange(event.target.value)}
    />
  ),
}));
jest.setTimeout(120_000);
configure({ asyncUtilTimeout: 60_000 });

const offering = {
  cluster: 'local',
  name: 'widgets.example.org',
  title: 'Widget',
  group: 'example.org',
  kind: 'Widget',
  scope: 'Namespaced',
  namespaced: true,
  version: 'v1',
  versions: [{ name: 'v1' }],
  canCreate: true,
  maxNameLength: 63,
  namespaces: ['team-a'],
  compositions: [{ name: 'fast' }, { name: 'cheap' }],
  secretInputs: [],
  schema: {
    type: 'object',
    properties: { size: { type: 'integer' }, password: { type: 'string' } },
  },
};

async function paste(text) {
  click('YAML');
  await screen.findByLabelText('Text');
  type('Text', text);
}
const submit = () => fireEvent.submit(document.querySelector('form'));
async function review() {
  submit();
  await screen.findByText(/The cluster accepts this/);
}

beforeEach(() => sessionStorage.clear());

it('sends what the API accepts of a paste, and names the rest up to the review', async () => {
  const requests = await renderRequest(offering);
  await paste(`
    metadata: {name: w, labels: {tier: gold}, annotations: {crossplane.io/external-name: db-1}}
    spec: {size: 1, compositionUpdatePolicy: Manual}`);
  click('Form');
  expect(shows(/compositionUpdatePolicy: Manual/)).toBe(true);
  await paste(
    `metadata: {name: w}\nspec: {size: 2, crossplane: {compositionUpdatePolicy: Manual}}`,
  );
  await review();
  expect(requests[0].spec).toEqual({
    size: 2,
    crossplane: { compositionUpdatePolicy: 'Manual' },
  });
  const notices = screen.getAllByRole('alert').map(alert => alert.textContent);
  expect(notices).toContainEqual(
    expect.stringMatching(
      /cannot set them: metadata.labels.tier.*external-name.*will not adopt/,
    ),
  );
});

it('does not go on with a Composition that is not on offer', async () => {
  const requests = await renderRequest(offering, { search: 'name=w' });
  await paste('crossplane: {compositionRef: {name: fsat}}');
  submit();
  expect([shows(/^fsat is not a Composition/), requests]).toEqual([true, []]);
});

it('keeps unreadable YAML while the name is typed, and that name once the YAML is mended', async () => {
  const requests = await renderRequest(offering);
  await paste('# mine\nmetadata: {name: ""}\nspec: {size: [1}');
  type('Name', 'w');
  expect(input('Text').value).toBe(
    '# mine\nmetadata: {name: ""}\nspec: {size: [1}',
  );
  type('Text', '# mine\nmetadata: {name: ""}\nspec: {size: 1}');
  expect(input('Text').value).toMatch(/^# mine/);
  expect(shows(/not as this text does: Name$/)).toBe(true);
  await review();
  expect(requests).toMatchObject([{ name: 'w', spec: { size: 1 } }]);
});

it("keeps a draft for its own user, and not for the tab's next one", async () => {
  await renderRequest(offering);
  type('Name', 'private');
  cleanup();
  await renderRequest(offering);
  expect(input('Name').value).toBe('private');
  cleanup();
  await renderRequest(offering, { user: 'user:default/bob' });
  expect([input('Name').value, sessionStorage.length]).toEqual(['', 0]);
});

it('holds back a draft whose password was not kept, in the YAML view too', async () => {
  await renderRequest(offering, { search: 'name=w' });
  type('Password', 'hunter2');
  cleanup();
  const requests = await renderRequest(offering, { search: 'name=w' });
  click('YAML');
  await screen.findByText(/^spec.password: This masked value was not kept/);
  submit();
  expect(requests).toEqual([]);
  click('Leave Password empty');
  await review();
  expect(requests[0].spec).toEqual({});
});

it.each([
  ['2001-01-01', /expired already/],
  ['sprint 12', /Use a date such as/],
  ['2999-02-30', /Use a date such as/],
])('shows and refuses the expiry %s', async (expiresAt, message) => {
  const requests = await renderRequest(offering, {
    search: `name=w&expiresAt=${expiresAt}`,
  });
  submit();
  expect([input('Expires on').value, shows(message), requests]).toEqual([
    expiresAt,
    true,
    [],
  ]);
  type('Expires on', '2999-01-31');
  await review();
  expect(requests[0].expiresAt).toBe('2999-01-31');
});

it('takes deletion on expiry from a paste, and drops it with the date', async () => {
  const requests = await renderRequest(offering);
  const manifest = onExpiry => `
    metadata: {name: w, annotations: {crossplane-portal.io/expires-at: "2999-01-31", crossplane-portal.io/on-expiry: ${onExpiry}}}
    spec: {}`;
  await paste(manifest('remove'));
  expect(shows(/on-expiry"\] is misspelt/)).toBe(true);
  type('Text', manifest('delete'));
  expect(input('Delete it then').checked).toBe(true);
  await review();
  click('Back');
  await waitFor(() => expect(shows(/The cluster accepts this/)).toBe(false));
  type('Expires on', '');
  await review();
  expect(requests.map(({ onExpiry }) => onExpiry)).toEqual([
    'delete',
    undefined,
  ]);
});

it("returns from the review to the form by the browser's Back", async () => {
  await renderRequest(offering, { search: 'name=w' });
  const address = window.location.href;
  for (const goBack of [
    () => act(() => window.history.back()),
    () => click('Back'),
  ]) {
    await review();
    await waitFor(() =>
      expect(window.history.state.usr).toEqual({ review: true }),
    );
    goBack();
    await waitFor(() => expect(shows(/The cluster accepts this/)).toBe(false));
    expect([window.location.href, input('Name').value]).toEqual([address, 'w']);
  }
});

it('keeps and shows the components through Cancel and another choice', async () => {
  await renderRequest(offering, { search: 'component=shop&component=cart' });
  click('Cancel');
  await screen.findByText('What you request will be linked to shop, cart.');
  type('Search offerings', 'wid');
  click('Widget');
  await screen.findByLabelText('Name');
  expect([shows('shop'), shows('cart')]).toEqual([true, true]);
});

it('stops calling a refusal current once the input has changed', async () => {
  const refusal = new PortalError({
    status: 422,
    name: 'RefusedError',
    message: 'Refused',
    fieldErrors: [{ path: ['spec'], message: 'No budget.' }],
  });
  await renderRequest(offering, { search: 'name=w', refusal });
  submit();
  await screen.findByText('The cluster would not accept this');
  type('Size', '2');
  expect([
    shows(/would not accept/),
    shows(/Before your latest change/),
    shows('No budget.'),
  ]).toEqual([false, true, true]);
});

it('gives an estimate as the form is filled in, by the chosen Composition', async () => {
  await renderRequest({
    ...offering,
    pricing: [
      { currency: 'USD', expression: 'spec.size * 2' },
      { currency: 'USD', composition: 'fast', expression: 'spec.size * 9' },
    ],
  });
  await screen.findByText('No estimate for these values');
  type('Size', '3');
  await screen.findByText(/^Estimate: \D*6.00\D* a month$/);
  await paste('size: 3\ncrossplane: {compositionRef: {name: fast}}');
  await screen.findByText(/^Estimate: \D*27.00/);
  type('Text', 'size: 3\ncrossplane: {compositionRef: {name: cheap}}');
  await waitFor(() => expect(shows(/estimate/i)).toBe(false));
});
