/*
 * A kubeconfig's exec plugin, by the protocol of client-go. `@kubernetes/client-node` has its
 * own, which tells the plugin nothing, runs it for each waiting request and never ends it.
 */
import { basename, resolve } from 'node:path';
import type { ClusterCredential } from '@crossplane-portal/plugin-crossplane-portal-node';
import { bufferFromFileOrString, type Cluster } from '@kubernetes/client-node';
import { z } from 'zod';
import type { CredentialSource } from './CredentialCache';
import { runPlugin } from './runPlugin';

// kubectl writes null for a list that is empty.
const text = z.union([z.string(), z.number(), z.boolean()]).transform(String);
export const execConfig = z.object({
  apiVersion: z.string().nullish(),
  command: z.string().min(1),
  args: z.array(text).nullish(),
  env: z.array(z.object({ name: z.string(), value: text })).nullish(),
  installHint: z.string().nullish(),
  provideClusterInfo: z.boolean().nullish(),
  interactiveMode: z
    .string()
    .refine(mode => mode !== 'Always', 'The backend has no terminal to give it')
    .nullish(),
});
type ExecConfig = z.infer<typeof execConfig>;

const execCredential = z.object({
  apiVersion: z.string().optional(),
  status: z.object({
    token: z.string().nullish(),
    clientCertificateData: z.string().nullish(),
    clientKeyData: z.string().nullish(),
    expirationTimestamp: z.string().pipe(z.coerce.date()).nullish(),
  }),
});

/** No message quotes the output, which may hold a credential. */
function credentialIn(output: string, exec: ExecConfig): ClusterCredential {
  let json: unknown;
  try {
    json = JSON.parse(output);
  } catch {
    throw new Error('its output is not JSON');
  }
  const { data, error } = execCredential.safeParse(json);
  if (error)
    throw new Error(
      `its output has no valid ${error.issues[0].path.join('.') || 'ExecCredential'}`,
    );
  if (exec.apiVersion && data.apiVersion && data.apiVersion !== exec.apiVersion)
    throw new Error(
      `it answered in ${data.apiVersion}, and the kubeconfig asks for ${exec.apiVersion}`,
    );
  const { token, expirationTimestamp } = data.status;
  const { clientCertificateData: cert, clientKeyData: key } = data.status;
  if (!cert !== !key)
    throw new Error('it gave only one of a client certificate and its key');
  return {
    token: token ?? undefined,
    clientCertificate: cert && key ? { cert, key } : undefined,
    expiresAt: expirationTimestamp ?? undefined,
  };
}

function clusterInfo(cluster: Cluster, config: unknown) {
  return {
    server: cluster.server,
    'tls-server-name': cluster.tlsServerName,
    'insecure-skip-tls-verify': cluster.skipTLSVerify || undefined,
    'certificate-authority-data': bufferFromFileOrString(
      cluster.caFile,
      cluster.caData,
    )?.toString('base64'),
    'proxy-url': cluster.proxyUrl,
    config,
  };
}

export function execPlugin(
  exec: ExecConfig,
  context: {
    /** The kubeconfig's. */
    folder: string;
    cluster: Cluster;
    /** The cluster's extension `client.authentication.k8s.io/exec`. */
    extension: unknown;
  },
): CredentialSource {
  const onPath = basename(exec.command) === exec.command;
  return {
    title: `the exec plugin ${exec.command}`,
    renewsEarly: false,
    async obtain({ signal }) {
      const info = {
        kind: 'ExecCredential',
        apiVersion: exec.apiVersion ?? 'client.authentication.k8s.io/v1beta1',
        spec: {
          interactive: false,
          cluster: exec.provideClusterInfo
            ? clusterInfo(context.cluster, context.extension)
            : undefined,
        },
      };
      const added = (exec.env ?? []).map(({ name, value }) => [name, value]);
      const plugin = {
        command: onPath ? exec.command : resolve(context.folder, exec.command),
        args: exec.args ?? [],
        env: {
          ...process.env,
          ...Object.fromEntries(added),
          KUBERNETES_EXEC_INFO: JSON.stringify(info),
        },
        installHint: exec.installHint,
      };
      return credentialIn(await runPlugin(plugin, signal), exec);
    },
  };
}
