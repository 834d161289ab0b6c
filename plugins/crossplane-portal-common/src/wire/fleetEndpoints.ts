import { z } from 'zod';
import { dnsName, offeringAddress, resourceAddress } from './address';
import type { Endpoint } from './endpoints';
import {
  holdRequest,
  impact,
  impactId,
  impactRequest,
  impactSummary,
  offeringFleet,
  resourceImpact,
  resumeRequest,
  revisionDiff,
  rollbackRequest,
  rollout,
  rolloutId,
  rolloutRequest,
  rolloutSummary,
} from './fleet';

const P = '/platform/:cluster';
const cluster = offeringAddress.pick({ cluster: true });
const whichImpact = cluster.extend({ id: impactId });
const whichRollout = cluster.extend({ id: rolloutId });
const ofOffering = z.object({ offering: dnsName.optional() });
const nothing = z.strictObject({});
const steering = {
  method: 'POST',
  params: whichRollout,
  response: rollout,
  limit: 'write',
} as const;

/** The endpoint table's rows for the fleet. */
export const fleetEndpoints = {
  getOfferingFleet: {
    method: 'GET',
    path: `${P}/offerings/:offering`,
    summary: "List an offering's Compositions, and who is on which revision",
    params: offeringAddress,
    response: offeringFleet,
  },
  compareRevisions: {
    method: 'GET',
    path: `${P}/revisions/:from/diff/:to`,
    summary: 'Show the difference between two Composition revisions',
    params: cluster.extend({ from: dnsName, to: dnsName }),
    response: revisionDiff,
  },
  startImpact: {
    method: 'POST',
    path: `${P}/impacts`,
    summary: 'Preview a Composition, a revision or a rollback for the fleet',
    params: cluster,
    body: impactRequest,
    response: impact,
    limit: 'write',
    status: { done: 202 },
    audit: { severity: 'high' },
  },
  listImpacts: {
    method: 'GET',
    path: `${P}/impacts`,
    summary: 'List the newest 50 impacts',
    params: cluster,
    query: ofOffering,
    response: z.object({ items: z.array(impactSummary) }),
  },
  getImpact: {
    method: 'GET',
    path: `${P}/impacts/:id`,
    summary: "Get an impact's progress, and its groups so far",
    params: whichImpact,
    response: impact,
    textForm: 'getImpactMarkdown',
  },
  getImpactMarkdown: {
    method: 'GET',
    path: `${P}/impacts/:id/markdown`,
    summary: 'Get an impact as Markdown',
    params: whichImpact,
    response: z.string(),
    mediaType: 'text/markdown',
  },
  getResourceImpact: {
    method: 'GET',
    path: `${P}/impacts/:id/resources/:namespace/:name`,
    summary: "Get one resource's own preview from an impact",
    params: resourceAddress.omit({ offering: true }).extend({ id: impactId }),
    response: resourceImpact,
  },
  cancelImpact: {
    method: 'POST',
    path: `${P}/impacts/:id/cancel`,
    summary: 'Stop an impact, keeping what it has found',
    params: whichImpact,
    body: nothing,
    response: impact,
    limit: 'write',
  },
  holdOffering: {
    method: 'POST',
    path: `${P}/offerings/:offering/hold`,
    summary: "Pin an offering's resources to the revision that each has",
    params: offeringAddress,
    body: holdRequest,
    response: rollout,
    limit: 'write',
    status: { done: 202 },
    audit: { severity: 'high' },
  },
  startRollout: {
    method: 'POST',
    path: `${P}/rollouts`,
    summary: "Move a Composition's resources to a revision, in waves",
    params: cluster,
    body: rolloutRequest,
    response: rollout,
    limit: 'write',
    status: { done: 201 },
    audit: { severity: 'high' },
  },
  listRollouts: {
    method: 'GET',
    path: `${P}/rollouts`,
    summary: 'List the newest 50 rollouts and holds',
    params: cluster,
    query: ofOffering,
    response: z.object({ items: z.array(rolloutSummary) }),
  },
  getRollout: {
    method: 'GET',
    path: `${P}/rollouts/:id`,
    summary: 'Get a rollout or a hold, with each of its resources',
    params: whichRollout,
    response: rollout,
  },
  pauseRollout: {
    ...steering,
    path: `${P}/rollouts/:id/pause`,
    summary: 'Have a rollout start no more moves',
    body: nothing,
  },
  resumeRollout: {
    ...steering,
    path: `${P}/rollouts/:id/resume`,
    summary: 'Go on with a rollout that is paused or halted',
    body: resumeRequest,
    audit: { severity: 'high' },
  },
  rollBackRollout: {
    ...steering,
    path: `${P}/rollouts/:id/rollback`,
    summary: 'Return each resource that moved to its own earlier revision',
    body: rollbackRequest,
    audit: { severity: 'high' },
  },
  cancelRollout: {
    ...steering,
    path: `${P}/rollouts/:id/cancel`,
    summary: 'End a rollout, leaving each resource where it is',
    body: nothing,
  },
} as const satisfies Record<string, Endpoint>;
