import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { State, writeKubeconfig } from 'sandbox';
import { parse } from 'yaml';
import { unique } from '../harness';
import { FaultProxy } from './FaultProxy';

/** A fault proxy before the sandbox's shared cluster, and a kubeconfig that goes through it as the given one's user. */
export async function proxied({ clusters: [shared] }: State, given: string) {
  const dir = dirname(shared.kubeconfig);
  const { clusters, users } = parse(readFileSync(given, 'utf8'));
  const certFile = join(dir, 'apiserver.crt');
  const proxy = await new FaultProxy({
    url: clusters[0].cluster.server,
    servingCert: { certFile, keyFile: join(dir, 'apiserver.key') },
  }).start();
  const kubeconfig = writeKubeconfig(
    join(dir, `${unique('proxied')}.kubeconfig`),
    {
      name: shared.name,
      server: proxy.url,
      caFile: certFile,
      skipTLSVerify: false,
    },
    { name: 'portal', token: users[0].user.token },
  );
  return { proxy, kubeconfig };
}
