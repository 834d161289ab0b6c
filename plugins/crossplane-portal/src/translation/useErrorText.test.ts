import {
  fillIn,
  placeholdersIn,
  refusal,
  refusalSentences,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import { renderText } from './__testUtils__/renderText';
import { useErrorText } from './useErrorText';

it('says every refusal in English exactly as the backend does', () => {
  const errorText = renderText(useErrorText);
  for (const [code, sentence] of Object.entries(refusalSentences)) {
    const params = Object.fromEntries(
      placeholdersIn(sentence).map(name => [name, `<${name}>`]),
    );
    expect(errorText({ message: '', code, params })).toBe(
      fillIn(sentence, params),
    );
  }
});

it.each([
  '<b>"a" & \'b\'</b>/',
  '{{offering}}',
  '{{- offering}}',
  '$t(unreachable)',
  '$& $1 $$',
  '\uE0001\uE001',
])('leaves the value %s as it is', cluster => {
  const error = refusal('no-such-offering', { cluster, offering: 'dbs' });
  expect(renderText(useErrorText)({ ...error, message: '' })).toBe(
    `The cluster ${cluster} has no offering named dbs`,
  );
});

it('goes by the code of a sentence inside another', () => {
  const problem = { ...refusal('required'), message: 'Stale.' };
  expect(
    renderText(useErrorText)(refusal('field-refused', { field: 'a', problem })),
  ).toBe('a: Required.');
});

it.each([{}, { code: 'from-a-later-version' }, { code: 'no-such-cluster' }])(
  'keeps the message of an error with %j',
  coding => {
    expect(renderText(useErrorText)({ message: 'No.', ...coding })).toBe('No.');
  },
);

it.each([
  'Failed to fetch',
  'NetworkError when attempting to fetch resource.',
  'Load failed',
])('says that the portal is out of reach for "%s"', message => {
  expect(renderText(useErrorText)(new TypeError(message))).toBe(
    'The portal could not be reached. Check your connection.',
  );
});
