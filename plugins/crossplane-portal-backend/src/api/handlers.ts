import type { KeyObject } from 'node:crypto';
import type { AuthService } from '@backstage/backend-plugin-api';
import type { CatalogService } from '@backstage/plugin-catalog-node';
import type { WriteResult } from '@crossplane-portal/plugin-crossplane-portal-common';
import type { Access } from '../access/Access';
import { grantTask } from '../access/taskGrants';
import type { ChangePipeline, RunOptions } from '../changes/ChangePipeline';
import type { Withdrawals } from '../changes/delivery/git/Withdrawals';
import type { Intent } from '../changes/Intent';
import { actionIntent } from '../changes/intents/action';
import { createIntent } from '../changes/intents/create';
import { deleteIntent, policiesOnDeletion } from '../changes/intents/delete';
import { editIntent } from '../changes/intents/edit';
import { pauseIntent } from '../changes/intents/pause';
import { promoteIntent } from '../changes/intents/promote';
import { protectionIntent } from '../changes/intents/protection';
import { reconcileIntent } from '../changes/intents/reconcile';
import { revisionIntent } from '../changes/intents/revision';
import { undoIntent } from '../changes/intents/undo';
import type { PortalIndex } from '../index/PortalIndex';
import type { RetirementRequests } from '../jobs/RetirementRequests';
import type { ResourceLocation } from '../model/resource';
import { getCaller, visibleClusters } from '../queries/clusters';
import { getConnection, revealConnection } from '../queries/connection';
import type { PriceBook } from '../queries/cost/PriceBook';
import type { Prices } from '../queries/cost/Prices';
import { exportCosts, getCosts } from '../queries/cost/totals';
import {
  compareResource,
  listCounterparts,
  readSource,
} from '../queries/counterparts';
import { previewDeletion } from '../queries/deletionPreview';
import { getResource } from '../queries/detail';
import { listEvents } from '../queries/events';
import { findChange } from '../queries/history/shown';
import { listKeyValues } from '../queries/keyValues';
import { listResources } from '../queries/list';
import type { Listing } from '../queries/listing/Listing';
import { getOffering } from '../queries/offeringDetail';
import { listOfferings } from '../queries/offerings';
import { checkXrd, getXrd } from '../queries/platform/authoring';
import { exportInventory, listRetirable } from '../queries/platform/inventory';
import { listManagedResources } from '../queries/platform/managedResources';
import { listPlatformOfferings } from '../queries/platform/offerings';
import { getInventoryOverview } from '../queries/platform/overview';
import { getPlatform } from '../queries/platform/platform';
import type { Retirement } from '../queries/platform/Retirement';
import { getQuota } from '../queries/quota';
import { checkSetup } from '../queries/setup/checkSetup';
import { getTaskProgress } from '../queries/taskProgress';
import { getTree, getTreeObject } from '../queries/tree';
import type { HealthHistory } from '../store/HealthHistory';
import type { RetirementMarkStore } from '../store/RetirementMarkStore';
import type { TaskGrants } from '../store/TaskGrants';
import { fleetHandlers, type FleetServices } from './fleetHandlers';
import type { Handlers, Reply } from './Handler';
import { historyHandlers, type HistoryServices } from './historyHandlers';
import { openApiDocument } from './openApi';
import {
  changeReplyOf,
  detailOf,
  done,
  dryRunReplyOf,
  listOf,
  summaryFor,
  taskProgressOf,
} from './replies';
import { terminalHandlers } from './terminalHandlers';
import type { Waits } from './Waits';

export interface HandlerServices extends HistoryServices {
  index: PortalIndex;
  listing: Listing;
  pipeline: ChangePipeline;
  withdrawals: Withdrawals;
  catalog: CatalogService;
  auth: AuthService;
  history: HealthHistory;
  retirement: Retirement;
  marks: RetirementMarkStore;
  retirementRequests: RetirementRequests;
  prices: Prices;
  priceBook: PriceBook;
  taskGrants: TaskGrants;
  fleet: FleetServices;
  waits: Waits;
  /** Makes the versions of masked values. */
  maskKey: KeyObject;
}

/** One handler for each row of the endpoint table. Each passes its call to a query or to the pipeline, and decides nothing. */
export function createHandlers(services: HandlerServices): Handlers {
  const { index, listing, pipeline, catalog, retirement, taskGrants } =
    services;

  const change = async (
    access: Access,
    intent: Intent,
    { reason }: { reason?: string },
  ) =>
    changeReplyOf(
      await pipeline.run(access, intent, { reason }),
      listing,
      access,
    );

  const dryRun = async (access: Access, intent: Intent, options: RunOptions) =>
    dryRunReplyOf(
      await pipeline.run(access, intent, { ...options, dryRun: true }),
    );

  async function changeOrDryRun<Subject extends ResourceLocation>(
    access: Access,
    intent: Intent<Subject>,
    options: RunOptions,
  ): Promise<Reply<WriteResult>> {
    const outcome = await pipeline.run(access, intent, options);
    return outcome.type === 'dry-run'
      ? dryRunReplyOf(outcome)
      : changeReplyOf(outcome, listing, access);
  }

  return {
    getOpenApi: () => done(openApiDocument()),
    getCaller: ({ access }) => done(getCaller(index, access)),
    listClusters: ({ access }) => done(listOf(visibleClusters(index, access))),
    listOfferings: ({ access, query }) =>
      done(listOfferings(services, access, query)),
    getOffering: ({ access, params, query }) =>
      done(getOffering(services, access, params, query)),
    getQuota: ({ access, params }) => done(getQuota(index, access, params)),

    async listResources({ access, query }) {
      const { rows, ...page } = await listResources(
        { index, listing },
        access,
        query,
      );
      return done({
        items: rows.map(row => summaryFor(access, row)),
        ...page,
        clusters: visibleClusters(index, access, query.offering),
      });
    },
    getResource: ({ access, params }) =>
      done(getResource(services, access, params).then(detailOf)),
    previewDeletion: async ({ access, params }) =>
      done({
        ...(await previewDeletion({ index, catalog }, access, params)),
        policies: await policiesOnDeletion(pipeline, access, params),
      }),
    listCounterparts: ({ access, params }) =>
      done(listCounterparts(services, access, params)),
    compareResource: ({ access, params, query }) =>
      done(compareResource(index, access, params, query)),
    getTree: ({ access, params }) =>
      done(getTree(index, access, params).then(listOf)),
    getTreeObject: ({ access, params }) =>
      done(getTreeObject(index, access, params, params.uid)),
    listEvents: ({ access, params }) => done(listEvents(index, access, params)),
    getConnection: ({ access, params }) =>
      done(getConnection(index, access, params)),
    revealConnection: ({ access, params, body }) =>
      done(revealConnection(services, access, params, body)),

    createResource: ({ access, query, body, signal }) =>
      changeOrDryRun(access, createIntent(body), {
        ...query,
        reason: body.reason,
        signal,
      }),
    updateResource: ({ access, params, query, body, signal }) =>
      changeOrDryRun(access, editIntent(params, body, services.maskKey), {
        ...query,
        reason: body.reason,
        signal,
      }),
    runAction: ({ access, params, query, body, signal }) =>
      changeOrDryRun(access, actionIntent(params, body, services.maskKey), {
        ...query,
        reason: body.reason,
        signal,
      }),
    async promoteToResource({ access, params, query, body, signal }) {
      const from = { ...body.from, offering: params.offering };
      const source = await readSource(index, access, from, params);
      const intent = promoteIntent(params, body, source, services.maskKey);
      const { reason } = body;
      return changeOrDryRun(access, intent, { ...query, reason, signal });
    },
    deleteResource: ({ access, params, query }) =>
      change(access, deleteIntent(params, query), query),
    setPaused: ({ access, params, body }) =>
      change(access, pauseIntent(params, body), body),
    dryRunPaused: ({ access, params, query, body, signal }) =>
      dryRun(access, pauseIntent(params, body), { ...query, signal }),
    reconcile: ({ access, params, body }) =>
      change(access, reconcileIntent(params, body), body),
    setRevision: ({ access, params, body }) =>
      change(access, revisionIntent(params, body), body),
    dryRunRevision: ({ access, params, query, body, signal }) =>
      dryRun(access, revisionIntent(params, body), { ...query, signal }),
    setProtection: ({ access, params, body }) =>
      change(access, protectionIntent(params, body), body),
    withdrawPullRequest: ({ access, params, body }) =>
      done(services.withdrawals.withdraw(access, params, body)),
    dismissPullRequest: ({ access, params, body }) =>
      done(services.withdrawals.dismiss(access, params, body)),

    ...terminalHandlers(services),
    ...historyHandlers(services),
    revertChange: async ({ access, params, query, body, signal }) => {
      const record = await findChange(services, access, params.id);
      const intent = undoIntent(record, services.maskKey);
      return changeOrDryRun(access, intent, { ...query, ...body, signal });
    },

    grantTask: ({ access, params }) =>
      done(grantTask({ index, taskGrants }, access, params)),
    getTaskProgress: ({ access, params, query }) =>
      done(
        getTaskProgress(services, access, params, query).then(taskProgressOf),
      ),

    listKeyValues: ({ access, query }) =>
      done(listKeyValues(index, access, [query.resource].flat())),
    getCosts: ({ access, query }) => done(getCosts(services, access, query)),
    exportCosts: ({ access, query }) =>
      done(exportCosts(services, access, query)),

    getPlatform: ({ access, params }) =>
      done(getPlatform(index, access, params.cluster)),
    listPlatformOfferings: ({ access, params }) =>
      done(listPlatformOfferings(services, access, params.cluster)),
    getXrd: ({ access, params }) => done(getXrd(index, access, params)),
    checkXrd: ({ access, params, body }) =>
      done(checkXrd(services, access, params.cluster, body)),
    checkSetup: ({ access, params }) =>
      done(checkSetup(services, access, params.cluster)),
    listManagedResources: ({ access, params, query }) =>
      done(listManagedResources(index, access, params, query)),
    ...fleetHandlers(services.fleet),
    getInventoryOverview: ({ access, query }) =>
      done(getInventoryOverview({ index, listing }, access, query)),
    listRetirable: ({ access }) => done(listRetirable(services, access)),
    notifyOfRetirement: ({ access, params, body }) =>
      done(services.retirementRequests.notify(access, params, body)),
    snoozeRetirement: ({ access, params, body }) =>
      done(services.retirementRequests.snooze(access, params, body)),
    exportInventory: ({ access }) =>
      done(exportInventory({ index, listing, retirement }, access)),
  };
}
