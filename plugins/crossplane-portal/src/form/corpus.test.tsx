import {
  formatPath,
  isCrossplaneField,
  memberSchema,
  parseYaml,
  specSchemaOf,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import { fireEvent } from '@testing-library/react';

// eslint-disable-next-line @backstage/no-relative-monorepo-imports -- one reader serves both test suites
import {
  CORPUS_DIR,
  NO_CORPUS,
  readCorpus,
} from '../../../../e2e/forms/corpus';
import { emptyDraft } from './draft';
import { completeSpec } from './editor/editorState';
import { renderEditor } from './editor/__testUtils__/renderEditor';
import { readManifest } from './manifest';

const corpus = readCorpus();
const examples = corpus.flatMap(({ xrd, examples: all }) =>
  all.filter(({ accepted }) => accepted).map(example => ({ xrd, ...example })),
);

const elementAt = path =>
  [...document.querySelectorAll('[data-path]')].find(
    element => element.getAttribute('data-path') === formatPath(path),
  );

const isFreeForm = schema =>
  schema['x-kubernetes-preserve-unknown-fields'] ||
  schema.additionalProperties === true;

function retype(input) {
  const { value } = input;
  if (value === '') return;
  fireEvent.change(input, { target: { value: `${value}1` } });
  fireEvent.change(input, { target: { value } });
}

/** Checks that a value is on screen, in inputs of its own, and types it again. */
function expectShown(schema, value, path) {
  const place = path.length === 1 ? document.body : elementAt(path);
  expect({ path, shown: !!place }).toEqual({ path, shown: true });
  const isSection = path.length === 1 || place.getAttribute('role') === 'group';
  const boxes = [...place.querySelectorAll('[data-language=yaml]')];

  if (isSection) {
    const others = {};
    for (const [key, member] of Object.entries(value ?? {})) {
      const step = Array.isArray(value) ? Number(key) : key;
      const inner = schema.items ?? memberSchema(schema, key);
      if (inner) expectShown(inner, member, [...path, step]);
      else others[key] = member;
    }
    if (Object.keys(others).length === 0) return;
    expect(isFreeForm(schema)).toBe(true);
    expect(parseYaml(boxes.at(-1).value).value).toEqual(others);
    retype(boxes.at(-1));
  } else if (boxes.length > 0) {
    expect(isFreeForm(schema)).toBe(true);
    expect(Object.keys(schema.properties ?? {})).toEqual([]);
    expect(parseYaml(boxes[0].value).value).toEqual(value);
    retype(boxes[0]);
  } else {
    const choice = place.querySelector('select, input:checked');
    const input = choice ?? place.querySelector('input, textarea');
    const expected = choice ? JSON.stringify(value) : String(value ?? '');
    expect({ path, text: input.value }).toEqual({ path, text: expected });
    if (!choice) retype(input);
  }
}

(CORPUS_DIR ? describe : describe.skip)(
  `public XRDs${CORPUS_DIR ? '' : `: ${NO_CORPUS}`}`,
  () => {
    jest.setTimeout(120_000);

    it('are all here', () => {
      expect([corpus.length, examples.length]).toEqual([228, 268]);
    });

    it.each(CORPUS_DIR ? corpus : [{}])('$id has a form', ({ version }) => {
      const schema = specSchemaOf(version.schema.openAPIV3Schema);
      renderEditor(schema, {});
      const alternatives =
        schema.oneOf?.flatMap(branch => branch.required) ?? [];
      const missing = Object.keys(schema.properties).filter(
        key => !alternatives.includes(key) && !elementAt(['spec', key]),
      );
      expect(missing).toEqual([]);
    });

    it.each(CORPUS_DIR ? examples : [{}])(
      '$file comes out as it went in',
      ({ xrd, manifest, version }) => {
        const schema = specSchemaOf(version.schema.openAPIV3Schema);
        const authored = Object.fromEntries(
          Object.entries(manifest.spec ?? {}).filter(
            ([key]) => !isCrossplaneField(schema, key),
          ),
        );
        const offering = {
          ...xrd.spec,
          kind: manifest.kind,
          schema,
          compositions: [],
        };
        const { change } = readManifest(manifest, emptyDraft, offering);

        const editor = renderEditor(schema, change.spec);
        expectShown(schema, authored, ['spec']);
        expect(editor.handle.current.isValid()).toBe(true);
        expect(completeSpec(schema, editor.value)).toEqual(authored);
      },
    );
  },
);
