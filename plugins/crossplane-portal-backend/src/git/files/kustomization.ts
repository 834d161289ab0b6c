/*
 * Kustomize applies only the files that a kustomization lists, so a file that
 * is added or removed is listed or unlisted in the same commit.
 */
import { posix } from 'node:path';
import { arrayAt, objectAt } from '../../model/kubeObject';
import { folderOf } from '../../model/pathPattern';
import type { FileChange } from '../hosts/GitHost';
import type { Checkout } from './Checkout';
import type { YamlFile } from './YamlFile';

const NAMES = ['kustomization.yaml', 'kustomization.yml', 'Kustomization'];

export function isKustomization(path: string): boolean {
  return NAMES.includes(posix.basename(path));
}

async function nearest(
  checkout: Checkout,
  folder: string,
  root: string,
): Promise<YamlFile | undefined> {
  for (const name of NAMES) {
    const file = await checkout.file(posix.join(folder, name));
    if (file.exists) return file;
  }
  return folder === root
    ? undefined
    : nearest(checkout, folderOf(folder), root);
}

/** A sorted list stays sorted, which also spares open pull requests a conflict at its end. */
function withEntry(entries: string[], entry: string): string[] {
  const sorted = entries.every((other, i) => !i || entries[i - 1] <= other);
  return sorted ? [...entries, entry].sort() : [...entries, entry];
}

/** What keeps the kustomization over a file in step with that file's creation or deletion. */
export async function kustomizationChanges(
  checkout: Checkout,
  { path, text }: FileChange,
  root: string,
): Promise<FileChange[]> {
  const folder = folderOf(path);
  const file = await nearest(checkout, folder, root);
  if (!file) return [];
  file.requireReadable();
  const document = file.documents.find(({ value }) => value);
  if (!document) return [];

  const base = folderOf(file.path);
  const entries = arrayAt(document.value, 'resources').map(String);
  const others = entries.filter(entry => posix.join(base, entry) !== path);
  const listed = others.length < entries.length;
  const holding = (resources: string[]) => [
    file.editing(document, { ...objectAt(document.value), resources }),
  ];
  if (text === undefined) return listed ? holding(others) : [];
  if (listed) return [];

  // A folder whose files are applied without this kustomization must not be applied by it too.
  const covers =
    base === folder ||
    entries.some(entry => folderOf(posix.join(base, entry)) === folder) ||
    !(await checkout.list(folder)).length;
  if (!covers) return [];
  const dotted = entries.length && entries.every(e => e.startsWith('./'));
  const entry = posix.relative(`/${base}`, `/${path}`);
  return holding(withEntry(entries, dotted ? `./${entry}` : entry));
}
