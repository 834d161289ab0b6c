import { Fields } from 'sandbox';
import { FaultProxy } from '../faults/FaultProxy';
import { proxied } from '../faults/proxied';
import { GitLabStandIn } from '../gitops/GitLabStandIn';
import { test as base, newDatabase, Offer, Portal, unique } from '../harness';
import { untilOffered } from '../security/widgets';

const text = { type: 'string' };
const SPEC = {
  type: 'object',
  properties: {
    size: { type: 'integer' },
    note: text,
    password: text,
    licenseSecretName: { ...text, 'x-ui-widget': 'secret' },
  },
};

/** Two replicas with one PostgreSQL database, which reach the shared cluster through a proxy. */
interface Pair {
  replicas: Portal[];
  proxy: FaultProxy;
  offer: Offer;
  /** Changes in this namespace go to `host` as pull requests. */
  git: { namespace: string; host: GitLabStandIn };
}

export const test = base.extend<{ pair: Pair }, { sharedPair?: Pair }>({
  sharedPair: [
    async ({ state, sharedScratch, extraPlugin }, use) => {
      // The proxy needs the sandbox's certificate, and the replicas its PostgreSQL.
      if (!state.postgres) return use(undefined);
      const [{ name, portalKubeconfig }] = state.clusters;
      const { proxy, kubeconfig } = await proxied(state, portalKubeconfig);

      const offer = await sharedScratch.offer({ spec: SPEC });
      const host = await new GitLabStandIn().start();
      const namespace = await sharedScratch.namespace('team-a');
      const overrides = [
        {
          namespaces: [namespace],
          mode: 'pull-request',
          repository: host.repository,
        },
      ];
      const store = {
        ...(await newDatabase(state, 'writes')),
        knexConfig: { pool: { min: 0, max: 3 } },
      };
      const config: Fields = {
        integrations: host.integration,
        backend: { database: { plugin: { 'crossplane-portal': store } } },
      };
      const start = async () => {
        const { portal } = await extraPlugin({
          clusters: [
            { name, kubeconfig, delivery: { mode: 'direct', overrides } },
          ],
          config: [config],
        });
        await untilOffered(portal, offer.name, namespace);
        return portal;
      };
      const replicas = [await start(), await start()];
      await use({ replicas, proxy, offer, git: { namespace, host } });
      host.stop();
      return proxy.close();
    },
    { scope: 'worker', timeout: 180_000 },
  ],

  pair: async ({ sharedPair }, use) => {
    base.skip(!sharedPair, 'It needs the sandbox');
    await use(sharedPair!);
    sharedPair!.proxy.tamper = () => {};
  },
});

export const addressIn = (offer: Offer, namespace = 'team-a') => ({
  cluster: 'local',
  offering: offer.name,
  namespace,
  name: unique('widget'),
});
