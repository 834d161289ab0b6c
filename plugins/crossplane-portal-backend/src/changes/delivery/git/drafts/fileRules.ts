/* What other tools than Kustomize demand of a file, by where it lies. */
import { posix } from 'node:path';
import {
  isJsonObject,
  refusal,
  type JsonObject,
  type JsonValue,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import type { Files } from '../../../../git/files/Files';
import { refuseInGit } from '../../../../git/files/refusal';
import { regexOf } from '../../../../git/layout/selectors';
import { arrayAt, stringAt } from '../../../../model/kubeObject';
import { folderOf, foldersUpFrom } from '../../../../model/pathPattern';

function filesAbove(files: Files, path: string, name: string): string[] {
  return foldersUpFrom(folderOf(path))
    .map(folder => posix.join(folder, name))
    .filter(file => files.has(file));
}

function keysIn(value: JsonValue): string[] {
  if (Array.isArray(value)) return value.flatMap(keysIn);
  return isJsonObject(value)
    ? [...Object.keys(value), ...Object.values(value).flatMap(keysIn)]
    : [];
}

/**
 * Refuses a new manifest of which SOPS would encrypt something. The first rule
 * that matches counts. One without a path only says which keys to use.
 */
export function requireNoEncryption(
  files: Files,
  path: string,
  manifest: JsonObject,
): void {
  const [config] = filesAbove(files, path, '.sops.yaml');
  if (!config) return;
  const problem = files.get(config).problem();
  if (problem) refuseInGit(problem);
  const relative = posix.relative(`/${folderOf(config)}`, `/${path}`);
  const finds = (pattern: string, text: string) =>
    regexOf(pattern).matcher(text).find();
  const rule = files
    .get(config)
    .objects()
    .flatMap(({ value }) => arrayAt(value, 'creation_rules'))
    .find(one => finds(stringAt(one, 'path_regex') ?? '', relative));
  const [regex, suffix] = ['encrypted_regex', 'encrypted_suffix'].map(key =>
    stringAt(rule, key),
  );
  const isSecret = (key: string) =>
    suffix ? key.endsWith(suffix) : finds(regex ?? '', key);
  if (stringAt(rule, 'path_regex') && keysIn(manifest).some(isSecret))
    refuseInGit(refusal('needs-encryption', { config, path }));
}

/** In a chart, Helm would run what a user typed. */
export function requireNoTemplate(
  files: Files,
  path: string,
  typed: unknown,
): void {
  const [chart] = filesAbove(files, path, 'Chart.yaml');
  if (chart && JSON.stringify(typed).includes('{{'))
    refuseInGit(refusal('value-like-template', { path, chart, braces: '{{' }));
}
