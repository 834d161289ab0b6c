/*
 * Wiring only: it builds the layers from the lowest up and hands each what it
 * needs. docs/architecture.md follows a read and a write through them.
 */
import {
  coreServices,
  createBackendPlugin,
} from '@backstage/backend-plugin-api';
import {
  actionsRegistryServiceRef,
  metricsServiceRef,
} from '@backstage/backend-plugin-api/alpha';
import { ScmIntegrations } from '@backstage/integration';
import { catalogServiceRef } from '@backstage/plugin-catalog-node';
import {
  pageLinks,
  permissions,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import {
  costExtensionPoint,
  credentialExtensionPoint,
  healthExtensionPoint,
  policyExtensionPoint,
  type ChangePolicy,
} from '@crossplane-portal/plugin-crossplane-portal-node';
import { Callers } from './access/Callers';
import { Groups } from './access/Groups';
import { permissionResourceRef, rules } from './access/permissionRules';
import { targetAt } from './access/targets';
import { Dispatcher } from './api/Dispatcher';
import { createHandlers } from './api/handlers';
import { createRouter } from './api/http/router';
import { registerActions } from './api/mcp/registerActions';
import { observeState, requestTimer } from './api/metrics';
import { Streams } from './api/stream/Streams';
import { Waits } from './api/Waits';
import { Decisions } from './changes/approval/Decisions';
import { Resumer } from './changes/approval/Resumer';
import { ChangePipeline } from './changes/ChangePipeline';
import { connectHosts } from './changes/delivery/git/connectHosts';
import { Withdrawals } from './changes/delivery/git/Withdrawals';
import { Journal } from './changes/history/Journal';
import { addedPolicy } from './changes/policy/addedPolicy';
import { Policies } from './changes/policy/Policies';
import { rulePolicy } from './changes/policy/rulePolicy';
import { Renderers } from './changes/preview/Renderers';
import { CredentialProviders } from './config/credentialProviders';
import { readConfig } from './config/readConfig';
import { PortalIndex } from './index/PortalIndex';
import { SecretWatches } from './index/SecretWatches';
import { startFleet } from './jobs/fleet/start';
import { prepareHistoryJobs } from './jobs/history/start';
import { Notices } from './jobs/notifications/Notices';
import { notificationService } from './jobs/notifications/notificationService';
import { policyFailureReporter } from './jobs/notifications/policyFailures';
import { startNotifications } from './jobs/notifications/start';
import { RetirementRequests } from './jobs/RetirementRequests';
import { schedulePullRequests } from './jobs/schedulePullRequests';
import { startHealthJobs } from './jobs/startHealthJobs';
import { AddedEstimator } from './model/cost/AddedEstimator';
import { AddedConventions } from './model/health/conventions/AddedConventions';
import { PriceBook } from './queries/cost/PriceBook';
import { Prices } from './queries/cost/Prices';
import { Listing } from './queries/listing/Listing';
import { Retirement } from './queries/platform/Retirement';
import { ActivityStore } from './store/activity/ActivityStore';
import { SeenSettings } from './store/activity/SeenSettings';
import { openDatabase } from './store/database';
import { HealthHistory } from './store/HealthHistory';
import { HealthMemories } from './store/HealthMemories';
import { OutlineStore } from './store/OutlineStore';
import { PullRequestStore } from './store/PullRequestStore';
import { ResourceLocks } from './store/ResourceLocks';
import { RetirementMarkStore } from './store/RetirementMarkStore';
import { SentNotices } from './store/SentNotices';
import { sharedKey } from './store/sharedKey';
import { TaskGrants } from './store/TaskGrants';
import { ToldCauses } from './store/ToldCauses';

/** @public */
export const crossplanePortalPlugin = createBackendPlugin({
  pluginId: 'crossplane-portal',
  register(env) {
    const conventions = new AddedConventions();
    env.registerExtensionPoint(healthExtensionPoint, {
      addConvention: convention => conventions.add(convention),
    });
    const estimator = new AddedEstimator();
    env.registerExtensionPoint(costExtensionPoint, {
      setEstimator: given => estimator.set(given),
    });
    const providers = new CredentialProviders();
    env.registerExtensionPoint(credentialExtensionPoint, {
      addProvider: (name, provider) => providers.add(name, provider),
    });
    const added: ChangePolicy[] = [];
    env.registerExtensionPoint(policyExtensionPoint, {
      addPolicy: policy => void added.push(policy),
    });

    env.registerInit({
      deps: {
        actions: actionsRegistryServiceRef,
        auditor: coreServices.auditor,
        auth: coreServices.auth,
        catalog: catalogServiceRef,
        database: coreServices.database,
        httpAuth: coreServices.httpAuth,
        httpRouter: coreServices.httpRouter,
        lifecycle: coreServices.rootLifecycle,
        logger: coreServices.logger,
        metrics: metricsServiceRef,
        notifications: notificationService,
        permissions: coreServices.permissions,
        permissionsRegistry: coreServices.permissionsRegistry,
        rootConfig: coreServices.rootConfig,
        scheduler: coreServices.scheduler,
        userInfo: coreServices.userInfo,
      },
      async init(deps) {
        const { catalog, logger, rootConfig } = deps;
        const config = readConfig(rootConfig);
        const links = pageLinks(rootConfig);
        const db = await openDatabase(deps.database);
        const history = new HealthHistory(db);
        const memories = new HealthMemories(db);
        const store = new PullRequestStore(db);
        const hosts = await connectHosts(config.clusters, () =>
          ScmIntegrations.fromConfig(rootConfig),
        );

        const outlines = await Promise.all(
          config.clusters.map(({ name }) =>
            OutlineStore.open(db, name, logger),
          ),
        );
        const activity = new ActivityStore(db);
        const maskKey = await sharedKey(db, 'masked-versions');
        const watchHistory = await prepareHistoryJobs(
          new SeenSettings(db),
          config.clusters.map(({ name }) => name),
          maskKey,
        );
        const index = new PortalIndex(
          config,
          logger,
          conventions.combined(failure => logger.error(failure)),
          outlines,
          await memories.load(config.clusters.map(({ name }) => name)),
          providers.of(config.clusters, deps),
        );
        const startHistoryJobs = watchHistory(index);

        deps.permissionsRegistry.addResourceType({
          resourceRef: permissionResourceRef,
          permissions: Object.values(permissions),
          rules: Object.values(rules),
          getResources: async keys => keys.map(key => targetAt(index, key)),
        });
        const callers = new Callers({
          ...deps,
          config,
          groups: new Groups(catalog, deps.auth),
          ruleset: deps.permissionsRegistry.getPermissionRuleset(
            permissionResourceRef,
          ),
        });

        const listing = new Listing({
          index,
          store,
          repositories: [...hosts.keys()],
          logger,
        });
        const retirement = new Retirement({
          ...deps,
          ...config.retirement,
          index,
          history,
        });
        const locks = new ResourceLocks(db);
        const renderers = new Renderers(config.limits);
        const prices = new Prices(
          config.currency,
          estimator.guarded(failure => logger.warn(failure)),
        );
        const policies = new Policies(
          [...config.policies.map(rulePolicy), ...added.map(addedPolicy)],
          {
            prices,
            listing,
            store,
            locks,
            onFailure: policyFailureReporter({ ...deps, config }),
          },
        );
        const { lapseHours } = config.approvals;
        const recording = {
          activity,
          pullRequests: store,
          lapseHours,
          callers,
          logger,
        };
        const git = { hosts, store, listing, links };
        const pipeline = new ChangePipeline({
          policies,
          journal: new Journal({ ...recording, prices }),
          index,
          prices,
          git,
          locks,
          previews: { renderers, logger },
        });
        const resumer = new Resumer({ pipeline, activity, callers, maskKey });
        const withdrawals = new Withdrawals({
          index,
          hosts,
          store,
          listing,
          activity,
          locks,
        });

        const sent = new SentNotices(db);
        const stopHealthJobs = startHealthJobs({ index, memories, logger });
        const stopNotifications = await startNotifications({
          ...deps,
          config,
          index,
          history,
          activity,
          sent,
          causes: new ToldCauses(db),
          links,
        });
        const stopHistoryJobs = startHistoryJobs({
          ...deps,
          ...recording,
          config,
          index,
          hosts,
          locks,
          pipeline,
          resumer,
          sent,
          links,
        });
        await schedulePullRequests({
          ...deps,
          hosts,
          store,
          locks,
          index,
          listing,
          pollSeconds: config.gitPollSeconds,
        });

        const decisions = new Decisions({
          index,
          activity,
          resumer,
          withdrawals,
          lapseHours,
        });
        const fleet = startFleet({
          ...deps,
          db,
          config,
          index,
          git,
          renderers,
          pipeline,
          callers,
          activity,
          decisions,
          history,
        });

        const marks = new RetirementMarkStore(db);
        const { enabled } = config.notifications;
        const retirementRequests = new RetirementRequests({
          index,
          retirement,
          marks,
          notices: enabled
            ? new Notices({ ...deps, sent, links, enabled })
            : undefined,
        });

        const waits = new Waits({ index, listing, activity, history, callers });
        const dispatcher = new Dispatcher({
          handlers: createHandlers({
            index,
            listing,
            pipeline,
            withdrawals,
            activity,
            decisions,
            fleet: { ...fleet, index, callers, links },
            waits,
            catalog,
            auth: deps.auth,
            history,
            retirement,
            marks,
            retirementRequests,
            prices,
            priceBook: new PriceBook(index, prices.estimates),
            taskGrants: new TaskGrants(db),
            maskKey,
          }),
          callers,
          auditor: deps.auditor,
          limits: config.limits,
        });
        const streams = new Streams({
          index,
          listing,
          secretWatches: new SecretWatches(),
          callers,
          perUser: config.limits.streamsPerUser,
          logger,
        });
        deps.httpRouter.use(
          createRouter({
            httpAuth: deps.httpAuth,
            dispatcher,
            streams,
            timer: requestTimer(deps.metrics),
          }),
        );
        observeState(deps.metrics, index, listing, streams);
        registerActions({ registry: deps.actions, dispatcher, links }, config);

        // The HTTP server waits for open connections, so streams must end before it stops.
        deps.lifecycle.addBeforeShutdownHook(() => streams.close());
        deps.lifecycle.addBeforeShutdownHook(() => waits.close());
        deps.lifecycle.addBeforeShutdownHook(fleet.stop);
        deps.lifecycle.addBeforeShutdownHook(stopNotifications);
        deps.lifecycle.addBeforeShutdownHook(stopHistoryJobs);
        deps.lifecycle.addBeforeShutdownHook(stopHealthJobs);
        deps.lifecycle.addBeforeShutdownHook(async () => {
          await Promise.all(outlines.map(outline => outline.close()));
        });
        deps.lifecycle.addShutdownHook(() => renderers.stop());
        deps.lifecycle.addShutdownHook(() => index.stop());
      },
    });
  },
});
