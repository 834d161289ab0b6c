import { z } from 'zod';
import {
  dnsName,
  offeringAddress,
  RESOURCE_PATH as R,
  resourceAddress,
} from './address';
import { xrdCheck, xrdCheckRequest } from './authoring';
import type { Endpoint } from './endpoints';
import {
  inventoryOverview,
  managedResources,
  platform,
  platformOfferings,
  retirable,
  retirementMarks,
} from './platform';
import { resourceFilter } from './resources';
import { setupReport } from './setup';

const cluster = offeringAddress.pick({ cluster: true });

/** The rows of the endpoint table for the platform view. */
export const platformEndpoints = {
  getPlatform: {
    method: 'GET',
    path: '/platform/:cluster',
    summary: 'List packages, definitions, policies, operations and usages',
    params: cluster,
    response: platform,
  },
  listPlatformOfferings: {
    method: 'GET',
    path: '/platform/:cluster/offerings',
    summary: 'List XRDs with their Compositions, revisions and advice',
    params: cluster,
    response: platformOfferings,
  },
  getXrd: {
    method: 'GET',
    path: '/platform/:cluster/offerings/:offering/xrd',
    summary: "Get an offering's XRD, as YAML to edit",
    params: offeringAddress,
    response: z.object({ xrd: z.string() }),
  },
  checkXrd: {
    method: 'POST',
    path: '/platform/:cluster/xrd-checks',
    summary:
      'Say what offering an XRD would be, given as YAML text or an object, with advice, and apply nothing',
    params: cluster,
    body: xrdCheckRequest,
    response: xrdCheck,
    limit: 'dryRun',
    dryRun: true,
  },
  checkSetup: {
    method: 'GET',
    path: '/platform/:cluster/setup',
    summary: 'Check the connection, Crossplane, RBAC and owners',
    params: cluster,
    response: setupReport,
  },
  listManagedResources: {
    method: 'GET',
    path: '/platform/:cluster/managed/:definition',
    summary: 'List the managed resources of one kind',
    params: cluster.extend({ definition: dnsName }),
    query: z.object({
      standalone: z.stringbool().optional(),
      cursor: z.string().optional(),
    }),
    response: managedResources,
  },
  getInventoryOverview: {
    method: 'GET',
    path: '/inventory/overview',
    summary: 'Count resources, and group failures by cause',
    query: z.object({ environment: resourceFilter.shape.environment }),
    response: inventoryOverview,
  },
  listRetirable: {
    method: 'GET',
    path: '/inventory/retirable',
    summary: 'List the resources that could be retired, and why',
    response: retirable,
  },
  notifyOfRetirement: {
    method: 'POST',
    path: `${R}/retirement/notify`,
    summary: "Ask a resource's owners whether they still need it",
    params: resourceAddress,
    body: z.strictObject({ uid: z.string().optional() }),
    response: retirementMarks,
    limit: 'write',
  },
  snoozeRetirement: {
    method: 'POST',
    path: `${R}/retirement/snooze`,
    summary: 'Set a resource aside from those that could be retired',
    params: resourceAddress,
    body: z.strictObject({
      uid: z.string().optional(),
      /** 0 ends a snooze. */
      days: z.number().int().min(0).max(365),
    }),
    response: retirementMarks,
    limit: 'write',
  },
  exportInventory: {
    method: 'GET',
    path: '/inventory.csv',
    summary: 'Export every resource as CSV',
    response: z.string(),
    mediaType: 'text/csv',
  },
} as const satisfies Record<string, Endpoint>;
