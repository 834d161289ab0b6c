import { z } from 'zod';
import { offeringAddress, RESOURCE_PATH, resourceAddress } from './address';
import type { Endpoint } from './endpoints';
import { resourceSummary } from './resources';
import { applyQuery, applyResult, waitGoal, waitQuery } from './terminal';

/** The rows of the endpoint table that a script calls with one `curl`. */
export const terminalEndpoints = {
  applyManifest: {
    method: 'POST',
    path: '/apply/:cluster',
    summary: 'Create or update a resource from its manifest, in YAML or JSON',
    params: offeringAddress.pick({ cluster: true }),
    query: applyQuery,
    body: z.string(),
    bodyMediaType: 'application/yaml',
    response: applyResult,
    limit: 'write',
    status: { proposed: 202 },
  },
  waitForResource: {
    method: 'GET',
    path: `${RESOURCE_PATH}/wait`,
    summary: 'Wait until a resource has a given health, or is deleted',
    params: resourceAddress,
    query: waitQuery,
    response: z.object({
      reached: waitGoal,
      /** Absent once it is deleted. */
      resource: resourceSummary.optional(),
    }),
  },
} as const satisfies Record<string, Endpoint>;
