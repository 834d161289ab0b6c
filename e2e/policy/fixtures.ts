import { Fields, refTo } from 'sandbox';
import { pricedOffer } from '../cost/pricedOffer';
import { test as base, RunningPlugin, unique } from '../harness';
import type { PluginOptions } from '../harness/plugin/startPlugin';
import { edit } from '../preview/fixtures';
import { untilOffered } from '../security/widgets';

/** A new namespace of team-a, and an offering whose resources cost their size. */
export const test = base.extend({
  governed: async ({ scratch, cluster, portal, state, extraPlugin }, use) => {
    // The run's other portals see these resources too, and must not delete those that expire.
    const offer = await pricedOffer({ scratch, cluster, portal }, 'spec.size', {
      grant: ['get', 'list', 'watch', 'create', 'patch'],
    });
    const namespace = await scratch.namespace('team-a');
    const [{ name, kubeconfig: admin, preview }] = state.clusters;
    const started: RunningPlugin[] = [];

    await use(
      async (
        policies: Fields[],
        {
          config = [],
          features = [],
          delivery,
          impersonation,
          // A budget lists every priced offering, and other tests' may be closed to the portal's own account.
          kubeconfig = admin,
        }: Partial<PluginOptions> & {
          delivery?: Fields;
          impersonation?: Fields;
          kubeconfig?: string;
        } = {},
      ) => {
        const plugin = await extraPlugin({
          clusters: [
            {
              name,
              kubeconfig,
              preview,
              delivery,
              impersonation,
              namespaces: [namespace, 'team-a'],
            },
          ],
          config: [{ crossplanePortal: { policies } }, ...config],
          features,
        });
        started.push(plugin);
        await untilOffered(plugin.portal, offer.name, namespace);
        const team = plugin.portal.as('team-a-dev');
        const addressOf = (resource = unique('widget')) => ({
          ...offer.address,
          namespace,
          name: resource,
        });
        return {
          plugin,
          team,
          offer,
          namespace,
          addressOf,
          refOf: ({ name: resource }) => refTo(offer.type, resource, namespace),
          create: (spec: Fields, query = {}, params = addressOf()) =>
            team.createResource({ query, body: { ...params, spec } }),
          edit: (params, change, query = {}) =>
            edit(team, params, change, query),
        };
      },
    );
    for (const plugin of started) await plugin.stop();
  },
});

export const refusal = (message: string, path: string[] = []) => ({
  status: 422,
  fieldErrors: [{ path, message }],
});
