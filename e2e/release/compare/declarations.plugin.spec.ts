import { expect, test } from '@playwright/test';
import { declarationBreaks } from './declarations';

const withField = (required = []) => ({ properties: { name: {} }, required });
const released = {
  fixed: { attributes: { action: 'read' } },
  input: withField(),
  output: withField(['name']),
};
const breaksOf = today => declarationBreaks({ old: released }, today);

test('new names and new facts are additions', () => {
  const fixed = { ...released.fixed, since: 2 };
  expect(breaksOf({ old: { ...released, fixed }, new: {} })).toEqual([]);
});

test('a new name does not make up for a removed one', () => {
  expect(breaksOf({ renamed: released })).toEqual(['old: was removed']);
});

test('facts must stay, and schemas are compared each in its direction', () => {
  const old = {
    fixed: { attributes: { action: 'update' } },
    input: released.output,
    output: released.input,
  };
  expect(breaksOf({ old })).toEqual([
    'old attributes: went from {"action":"read"} to {"action":"update"}',
    'old input.name: is required now',
    'old output.name: is optional now',
  ]);
});
