import { generateKeyPairSync, randomUUID } from 'node:crypto';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Kube } from './kube/Kube';
import {
  writeKubeconfig,
  writeServiceAccountKubeconfig,
} from './kube/kubeconfig';
import { freePort, LOOPBACK } from './system/ports';
import { Program } from './system/Program';
import { Supervisor } from './system/Supervisor';
import { Tools } from './tools';

export interface ControlPlaneOptions {
  name: string;
  dir: string;
  supervisor: Supervisor;
  tools: Tools;
  /** More flags for kube-apiserver. They win over the built-in ones. */
  apiServerArgs?: string[];
}

export interface ControlPlane {
  name: string;
  url: string;
  /** A cluster admin's kubeconfig file, and a client that uses it. */
  kubeconfig: string;
  kube: Kube;
  /** The API server's certificate with its CA. It suits any server on loopback. */
  servingCert: { certFile: string; keyFile: string };
  etcd: Program;
  etcdUrl: string;
  apiServer: Program;
  controllerManager: Program;
  /** Writes a kubeconfig for an existing ServiceAccount, and returns the file. */
  kubeconfigFor(namespace: string, serviceAccount: string): Promise<string>;
}

async function startEtcd({
  name,
  dir,
  supervisor,
  tools,
}: ControlPlaneOptions) {
  const url = `http://${LOOPBACK}:${await freePort()}`;
  const peerUrl = `http://${LOOPBACK}:${await freePort()}`;
  const program = supervisor.start({
    name: `${name}-etcd`,
    command: tools.etcd,
    args: [
      `--data-dir=${join(dir, 'etcd')}`,
      `--listen-client-urls=${url}`,
      `--advertise-client-urls=${url}`,
      `--listen-peer-urls=${peerUrl}`,
      `--initial-advertise-peer-urls=${peerUrl}`,
      `--initial-cluster=default=${peerUrl}`,
      // The JSON gateway would let a web page write to etcd, which has no password.
      '--enable-grpc-gateway=false',
    ],
    env: { ETCD_UNSAFE_NO_FSYNC: 'true' },
    stopSignal: 'SIGKILL',
  });
  await program.until('etcd', async () => (await fetch(`${url}/health`)).ok);
  return { url, program };
}

function writeCredentials(dir: string) {
  const token = randomUUID();
  const tokenFile = join(dir, 'tokens.csv');
  writeFileSync(tokenFile, `${token},admin,admin,system:masters\n`, {
    mode: 0o600,
  });

  const signingKeyFile = join(dir, 'service-account.key');
  const { privateKey } = generateKeyPairSync('ec', { namedCurve: 'P-256' });
  writeFileSync(
    signingKeyFile,
    privateKey.export({ type: 'sec1', format: 'pem' }),
    { mode: 0o600 },
  );
  return { token, tokenFile, signingKeyFile };
}

/** Records the portal's writes and its reads of Secrets, without their content. */
function writeAuditPolicy(dir: string): string {
  const file = join(dir, 'audit-policy.json');
  const portal = {
    level: 'Metadata',
    userGroups: ['system:serviceaccounts:crossplane-portal'],
  };
  const rules = [
    { ...portal, verbs: ['create', 'patch', 'delete'] },
    { ...portal, resources: [{ group: '', resources: ['secrets'] }] },
  ];
  writeFileSync(
    file,
    JSON.stringify({
      apiVersion: 'audit.k8s.io/v1',
      kind: 'Policy',
      omitStages: ['RequestReceived'],
      rules,
    }),
  );
  return file;
}

/** Starts an empty Kubernetes control plane on loopback. It has no nodes, so it runs no pods. */
export async function startControlPlane(
  options: ControlPlaneOptions,
): Promise<ControlPlane> {
  const { name, dir, supervisor, tools, apiServerArgs = [] } = options;
  mkdirSync(dir, { recursive: true });
  const etcd = await startEtcd(options);

  const port = await freePort();
  const url = `https://${LOOPBACK}:${port}`;
  const { token, tokenFile, signingKeyFile } = writeCredentials(dir);
  const servingCert = {
    certFile: join(dir, 'apiserver.crt'),
    keyFile: join(dir, 'apiserver.key'),
  };
  const apiServer = supervisor.start({
    name: `${name}-apiserver`,
    command: tools['kube-apiserver'],
    args: [
      `--etcd-servers=${etcd.url}`,
      `--bind-address=${LOOPBACK}`,
      `--advertise-address=${LOOPBACK}`,
      `--secure-port=${port}`,
      `--cert-dir=${dir}`,
      '--endpoint-reconciler-type=none',
      '--service-cluster-ip-range=10.96.0.0/16',
      '--authorization-mode=RBAC',
      `--token-auth-file=${tokenFile}`,
      '--service-account-issuer=https://kubernetes.default.svc',
      `--service-account-key-file=${signingKeyFile}`,
      `--service-account-signing-key-file=${signingKeyFile}`,
      // No controller makes each namespace's default ServiceAccount, which this plugin demands.
      '--disable-admission-plugins=ServiceAccount',
      `--audit-policy-file=${writeAuditPolicy(dir)}`,
      `--audit-log-path=${join(dir, 'audit.log')}`,
      ...apiServerArgs,
    ],
    // A graceful stop waits a minute for open watches, and there is nothing to save.
    stopSignal: 'SIGKILL',
  });
  const kubeconfig = writeKubeconfig(
    join(dir, 'admin.kubeconfig'),
    { name, server: url, caFile: servingCert.certFile, skipTLSVerify: false },
    { name: 'admin', token },
  );
  const kube = new Kube(kubeconfig);
  await apiServer.until('the API server', () => kube.isReady());

  const controllerManager = supervisor.start({
    name: `${name}-controller-manager`,
    command: tools['kube-controller-manager'],
    args: [
      `--kubeconfig=${kubeconfig}`,
      '--controllers=garbagecollector,namespace,clusterrole-aggregation,resourcequota',
      '--leader-elect=false',
      '--secure-port=0',
      '--kube-api-qps=500',
      '--kube-api-burst=1000',
    ],
    stopSignal: 'SIGKILL',
  });

  return {
    name,
    url,
    kubeconfig,
    kube,
    servingCert,
    etcd: etcd.program,
    etcdUrl: etcd.url,
    apiServer,
    controllerManager,
    kubeconfigFor: (namespace, account) =>
      writeServiceAccountKubeconfig(
        kube,
        join(dir, `${namespace}.${account}.kubeconfig`),
        { namespace, name: account },
      ),
  };
}
