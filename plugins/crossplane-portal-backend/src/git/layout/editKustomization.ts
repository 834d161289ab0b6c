/* The changes that the portal makes to kustomizations and their patches. */
import { posix } from 'node:path';
import {
  refusal,
  type JsonObject,
  type JsonValue,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import { arrayAt, objectAt } from '../../model/kubeObject';
import { folderOf } from '../../model/pathPattern';
import type { Files } from '../files/Files';
import { refuseInGit } from '../files/refusal';
import { YamlFile } from '../files/YamlFile';
import { fieldNamed, LISTS, pathOf } from './Kustomization';
import { inlineTextOf } from './patchSteps';
import type { PatchEntry } from './Step';

function withList(
  files: Files,
  path: string,
  field: string,
  change: (list: JsonValue[]) => JsonValue[],
): Files {
  const file = files.get(path);
  file.requireEditable();
  const [stored] = file.objects();
  if (!stored) refuseInGit(refusal('kustomization-empty', { path }));
  const keyOf = (name: string) =>
    Object.keys(stored.value).find(one => fieldNamed(one) === name) ?? name;
  const [key, resources] = [field, 'resources'].map(keyOf);
  const before = arrayAt(stored.value, key);
  const list = change(before);
  if (!list.length && !before.length) return files;
  const value: JsonObject = { ...stored.value, [key]: list };
  // Kustomize refuses a kustomization with no field at all, but takes an empty list for one, except `bases`.
  if (!list.length && field === 'bases') value[resources] ??= [];
  if (!list.length && key !== resources && value[resources]) delete value[key];
  return files.with(file.replacing(stored, value));
}

/** A sorted list stays sorted, which also spares open pull requests a conflict at its end. */
export function withResource(
  files: Files,
  kustomization: string,
  path: string,
): Files {
  return withList(files, kustomization, 'resources', list => {
    const entries = list.map(String);
    const dotted =
      entries.length && entries.every(other => other.startsWith('./'));
    const entry =
      (dotted ? './' : '') +
      posix.relative(`/${folderOf(kustomization)}`, `/${path}`);
    const sorted = entries.every((other, i) => !i || entries[i - 1] <= other);
    return sorted ? [...entries, entry].sort() : [...entries, entry];
  });
}

export function withoutResource(
  files: Files,
  kustomization: string,
  path: string,
): Files {
  const stays = (entry: JsonValue) =>
    pathOf(folderOf(kustomization), String(entry)) !== path;
  return LISTS.reduce(
    (result, key) =>
      withList(result, kustomization, key, list => list.filter(stays)),
    files,
  );
}

export function withPatchEntry(
  files: Files,
  kustomization: string,
  entry: JsonObject,
): Files {
  return withList(files, kustomization, 'patches', list => [...list, entry]);
}

export function withoutPatchEntry(
  files: Files,
  { kustomization, list, index }: PatchEntry,
): Files {
  return withList(files, kustomization, list, entries =>
    entries.filter((_, i) => i !== index),
  );
}

/** Gives one document of a patch a new `body`, or removes it. The patch's file and entry go with its last one. */
export function withPatchBody(
  files: Files,
  entry: PatchEntry,
  body?: JsonValue,
): Files {
  const { kustomization, list, index, path, document } = entry;
  const change = (source: YamlFile) =>
    (body ? source.editing(document, body) : source.removing(document)).text;
  if (path) {
    const text = change(files.get(path));
    const changed = files.with({ path, text });
    return text === undefined ? withoutPatchEntry(changed, entry) : changed;
  }
  return withList(files, kustomization, list, entries =>
    entries.flatMap((item, i) => {
      if (i !== index) return [item];
      const before = inlineTextOf(item) ?? '';
      const text = change(
        new YamlFile(`a patch in ${kustomization}`, { text: before }),
      );
      if (text === undefined) return [];
      const patch = before.endsWith('\n') ? text : text.replace(/\n$/, '');
      return [typeof item === 'string' ? patch : { ...objectAt(item), patch }];
    }),
  );
}
