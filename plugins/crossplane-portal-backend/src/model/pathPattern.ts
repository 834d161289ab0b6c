/*
 * Turns the path pattern of a delivery config into the place of one resource's
 * manifest. No request can lead outside the folder that the pattern fixes.
 */
import { InputError } from '@backstage/errors';
import {
  NO_NAMESPACE,
  refusal,
  type ResourceAddress,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import { coded } from './errors';

const PLACEHOLDER = /\{(cluster|offering|kind|namespace|name)\}/g;
const SEGMENT = /^\w[\w.-]*$/;

export function pathPatternProblem(pattern: string): string | undefined {
  const sample = pattern.replace(PLACEHOLDER, 'x');
  if (/[{}]/.test(sample))
    return 'The placeholders are {cluster}, {offering}, {kind}, {namespace} and {name}';
  if (!sample.split('/').every(segment => SEGMENT.test(segment)))
    return 'Use a relative path of letters, digits, "-", "_" and ".", with no part that starts with a dot';
  return /\.ya?ml$/.test(sample) ? undefined : 'Must end in .yaml or .yml';
}

/** Where in a repository a resource's manifest belongs. */
export interface FileLocation {
  path: string;
  /** The cluster's folder: all that the pattern fixes, and at least down to `{cluster}`. No manifest outside it is changed. */
  root: string;
  /** The `{namespace}` folder, which says what a manifest without a namespace is for. */
  namespaceFolder?: string;
}

export function folderOf(path: string): string {
  return path.slice(0, Math.max(path.lastIndexOf('/'), 0));
}

/** A folder and those above it, ending with the repository's own, which is ''. */
export function foldersUpFrom(folder: string): string[] {
  return folder ? [folder, ...foldersUpFrom(folderOf(folder))] : [''];
}

/** Whether a path is that folder or lies under it. */
export function isWithin(path: string, folder: string): boolean {
  return !folder || path === folder || path.startsWith(`${folder}/`);
}

export function fileLocationOf(
  pattern: string,
  address: ResourceAddress,
  kind: string,
): FileLocation {
  const values: Record<string, string> = {
    ...address,
    kind: kind.toLowerCase(),
    namespace:
      address.namespace === NO_NAMESPACE ? '_cluster' : address.namespace,
  };
  const fill = (text: string) =>
    text.replace(PLACEHOLDER, (_, key: string) => {
      // Every value is a DNS name by now. This holds even if a caller forgets that.
      if (!SEGMENT.test(values[key]))
        throw coded(InputError, refusal('unfit-for-path', { key }));
      return values[key];
    });
  const [fixed] = pattern.split(/\{(?!cluster\})/);
  const folders = foldersUpFrom(folderOf(pattern));
  const root = folders.find(
    folder =>
      fixed.startsWith(`${folder}/`) || /\{cluster\}[^/]*$/.test(folder),
  );
  const namespaceFolder = folders.find(folder =>
    /(^|\/)\{namespace\}$/.test(folder),
  );
  return {
    path: fill(pattern),
    root: fill(root ?? ''),
    namespaceFolder: namespaceFolder && fill(namespaceFolder),
  };
}
