import { parseAllDocuments } from 'yaml';
import { Manifest } from '../../kube/types';
import { filterKeys } from '../runtime/objects';
import { Composer, Composite, Part, PipelineStep } from './types';

const PREFIX = 'gotemplating.fn.crossplane.io/';
const COMMENT = /\{\{-? ?\/\*.*?\*\/ ?-?\}\}/gs;
const FIELD = /\{\{ ?\.observed\.composite\.resource\.([\w.]+) ?\}\}/g;
const ONLY_FAILS = /^\{\{ fail "([^"\\]*)" \}\}$/;

function partOf({
  apiVersion,
  kind,
  metadata,
  ...body
}: Manifest): [string, Part] {
  const { name, namespace, labels, annotations = {} } = metadata;
  return [
    annotations[`${PREFIX}composition-resource-name`],
    {
      apiVersion,
      kind,
      name,
      namespace,
      labels,
      annotations: filterKeys(annotations, key => !key.startsWith(PREFIX)),
      ready: annotations[`${PREFIX}ready`] === 'True',
      body,
    },
  ];
}

/** As Go prints a text, a number, a boolean or a field that is missing. */
function printed(xr: Composite, path: string): string {
  const value = path
    .split('.')
    .reduce<unknown>((parent, key) => Object(parent)[key], xr);
  return String(value ?? '<no value>');
}

/** Runs a pipeline of one inline Go template that needs no Go: YAML with fields of the composite resource, or a lone `fail`. */
export function plainTemplate([first, ...rest]: PipelineStep[] = []):
  Composer | undefined {
  const template = first?.input?.inline?.template?.replace(COMMENT, '').trim();
  if (template === undefined || rest.length) return undefined;

  const failure = ONLY_FAILS.exec(template)?.[1];
  if (failure !== undefined) {
    return async () => {
      throw new Error(
        `pipeline step "${first.step}" returned a fatal result: cannot execute template: error calling fail: ${failure}`,
      );
    };
  }
  if (template.replace(FIELD, '').includes('{{')) return undefined;
  return async ({ xr }) => ({
    parts: Object.fromEntries(
      [
        ...parseAllDocuments(
          template.replace(FIELD, (_, path) => printed(xr, path)),
        ),
      ]
        .map((document): Manifest | null => document.toJS())
        .flatMap(object => (object?.kind ? [partOf(object)] : [])),
    ),
  });
}
