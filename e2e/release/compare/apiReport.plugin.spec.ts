import { expect, test } from '@playwright/test';
import { apiReportBreaks } from './apiReport';

const RELEASED = `
import { JSX as JSX_2 } from "react";
// @public
export const messages: TranslationRef<"portal", { readonly "form.name": "Name"; }>;
export interface Options { token?: string; url: string; }
export class Client extends Base { constructor(options: Options); readonly status: number; }
export function render(name: string): JSX_2.Element;
export type Source = { kind: "API" | "Template"; } | { kind: "Resource"; };
const plugin: BackendFeature;
export default plugin;
`;
const report = code => `## API Report\n\n\`\`\`ts${code}\`\`\`\n`;

function breaksOf([from, to]) {
  expect(RELEASED).toContain(from);
  return apiReportBreaks(
    report(RELEASED),
    report(RELEASED.replaceAll(from, to)),
  );
}

const ADDITIONS = {
  'a new export': ['// @public', 'export const added: string;'],
  'a new member': ['url: string;', 'retries?: number; url: string;'],
  'a new message': ['readonly "form', 'readonly "a": "A"; readonly "form'],
  'a new optional parameter': ['name: string', 'name: string, all?: boolean'],
  'a new overload': [
    'export function',
    'export function render(): void;\nexport function',
  ],
  'a new tag': ['"API" |', '"API" | "Group" |'],
  'a new comment': ['// @public', '// @public @deprecated'],
  'a renumbered import': ['JSX_2', 'JSX_3'],
};

for (const [change, edit] of Object.entries(ADDITIONS))
  test(`${change} is an addition`, () => expect(breaksOf(edit)).toEqual([]));

/** The released text, today's, and where the break is said to be. */
const BREAKS = {
  'a renamed export': ['function render', 'function draw', 'render'],
  'a name no longer exported': ['export interface', 'interface', 'Options'],
  'a removed default export': ['export default plugin;', '', 'default'],
  'a removed member': ['token?: string;', '', 'Options.token'],
  'a member made required': ['token?:', 'token:', 'Options.token'],
  'a member made optional': ['url:', 'url?:', 'Options.url'],
  'a member of another type': [
    'status: number',
    'status: string',
    'Client.status',
  ],
  'a member made static': ['readonly status', 'static status', 'Client.status'],
  'another base class': ['extends Base', 'extends Error', 'Client'],
  'a removed message': [
    'readonly "form.name": "Name";',
    '',
    'messages."form.name"',
  ],
  'a changed message': ['"Name"', '"{{what}}"', 'messages."form.name"'],
  'a new required parameter': [
    'name: string',
    'name: string, all: boolean',
    'render',
  ],
  'another result': ['JSX_2.Element', 'string', 'render'],
  'a changed tag': ['"Template"', '"Group"', 'Source.kind'],
  'a union that may be undefined': [
    '"Resource"; }',
    '"Resource"; } | undefined',
    'Source',
  ],
};

for (const [change, [from, to, place]] of Object.entries(BREAKS)) {
  test(`${change} is a break`, () => {
    const places = breaksOf([from, to]).map(line => line.split(':')[0]);
    expect(places).toEqual([place]);
  });
}

test('a package that has lost its report fails', () => {
  expect(() => apiReportBreaks(report(RELEASED), undefined)).toThrow(
    'no API report',
  );
});
