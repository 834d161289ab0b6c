import { readPostedComposition } from './postedComposition';

const YAML = `
apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: databases
  labels: { channel: stable }
spec:
  compositeTypeRef: { apiVersion: example.org/v1, kind: Database }
  pipeline:
    - step: compose
      functionRef: { name: function-kcl }
      input:
`;

describe('readPostedComposition', () => {
  it('gives the revision that Crossplane would make', () => {
    expect(
      readPostedComposition(YAML.replaceAll('\n', '\r\n')).revision,
    ).toMatchObject({
      metadata: {
        labels: {
          channel: 'stable',
          'crossplane.io/composition-name': 'databases',
        },
      },
      spec: {
        mode: 'Pipeline',
        pipeline: [expect.not.objectContaining({ input: null })],
      },
    });
  });

  it.each([
    ['', "Give a Composition's manifest"],
    [`${YAML}---${YAML}`, 'A second document'],
    [
      YAML.replace('kind: Composition', 'kind: List'),
      'Expected "Composition", and found "List"',
    ],
    [
      YAML.replace('input:', 'inputs:'),
      'pipeline[0]: Unrecognized key: "inputs"',
    ],
    [YAML.replace('  name: databases\n', ''), 'metadata.name: Required'],
    [`${YAML}  mode: Resources\n`, 'Only a pipeline of functions'],
    [
      YAML + YAML.slice(YAML.indexOf('    - step')),
      'Two steps have the same name',
    ],
  ])('refuses what is no Composition, case %#', (text, message) => {
    expect(() => readPostedComposition(text)).toThrow(message);
  });
});
