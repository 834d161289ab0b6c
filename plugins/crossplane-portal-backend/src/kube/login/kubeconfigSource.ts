/*
 * The parts of a kubeconfig's user that `@kubernetes/client-node` drops, or does not treat as
 * kubectl does: `tokenFile` and `exec`.
 */
import { dirname, resolve } from 'node:path';
import type { KubeConfig } from '@kubernetes/client-node';
import { parse } from 'yaml';
import { z } from 'zod';
import type { CredentialSource } from './CredentialCache';
import { execConfig, execPlugin } from './execPlugin';
import { tokenFile } from './tokenFile';

const entries = z.array(z.looseObject({ name: z.unknown() })).catch([]);
const sections = z.object({ users: entries, clusters: entries });
const userKeys = z.object({
  tokenFile: z.string().nullish(),
  exec: z.unknown().optional(),
});
const clusterKeys = z.object({ extensions: entries });

function named(list: z.infer<typeof entries>, name: string) {
  return list.find(entry => entry.name === name);
}

function parsed<Keys>(schema: z.ZodType<Keys>, value: unknown, at: string) {
  const { data, error } = schema.safeParse(value);
  if (!error) return data;
  const [{ path, message }] = error.issues;
  throw new Error(`${[at, ...path].join('.')}: ${message}`);
}

/** Takes them over from `kubeConfig`, which was loaded from this `text` of `file`. */
export function takeSource(
  kubeConfig: KubeConfig,
  file: string,
  text: string,
): CredentialSource | undefined {
  const user = kubeConfig.getCurrentUser();
  const cluster = kubeConfig.getCurrentCluster();
  if (!user || !cluster) return undefined;
  kubeConfig.users = [{ ...user, exec: undefined }];

  const folder = resolve(dirname(file));
  const { users, clusters } = sections.parse(
    // kubectl takes a lone CR for a line's end, and this parser does not.
    parse(text.replace(/\r\n?/g, '\n'), { merge: true, logLevel: 'error' }),
  );
  const at = `users[${user.name}]`;
  const keys = parsed(userKeys, named(users, user.name)?.user ?? {}, at);
  if (keys.tokenFile)
    return tokenFile(resolve(folder, keys.tokenFile), user.token);
  // As in kubectl, any other credential comes before the plugin.
  const hasCertificate =
    (user.certData || user.certFile) && (user.keyData || user.keyFile);
  if (!keys.exec || user.token || user.username || hasCertificate)
    return undefined;
  const { extensions } = clusterKeys.parse(
    named(clusters, cluster.name)?.cluster,
  );
  return execPlugin(parsed(execConfig, keys.exec, `${at}.exec`), {
    folder,
    cluster,
    extension: named(extensions, 'client.authentication.k8s.io/exec')
      ?.extension,
  });
}
