import type { PageLinks } from '@crossplane-portal/plugin-crossplane-portal-common';
import { impactMarkdown } from '../changes/fleet/impactMarkdown';
import { cancelImpact, startImpact } from '../changes/fleet/requestImpact';
import {
  holdOffering,
  startRollout,
  steerRollout,
  type RolloutRequests,
} from '../changes/fleet/requestRollout';
import { getResourceImpact } from '../changes/fleet/resourceImpact';
import { compareRevisions } from '../queries/fleet/compareRevisions';
import {
  getImpact,
  listImpacts,
  type ImpactSources,
} from '../queries/fleet/impacts';
import { getOfferingFleet } from '../queries/fleet/offeringFleet';
import { getRollout, listRollouts } from '../queries/fleet/rollouts';
import type { LostParts } from '../store/fleet/LostParts';
import type { Handlers } from './Handler';
import { done } from './replies';

export interface FleetServices extends ImpactSources, RolloutRequests {
  lostParts: LostParts;
  links: PageLinks;
}

/** The handlers of the fleet's rows. */
export function fleetHandlers(fleet: FleetServices) {
  return {
    getOfferingFleet: ({ access, params }) =>
      done(getOfferingFleet(fleet, access, params)),
    compareRevisions: ({ access, params }) =>
      done(compareRevisions(fleet.index, access, params)),

    startImpact: ({ access, params, body }) =>
      done(startImpact(fleet, access, params.cluster, body)),
    listImpacts: ({ access, params, query }) =>
      done(listImpacts(fleet, access, { ...params, ...query })),
    getImpact: ({ access, params }) => done(getImpact(fleet, access, params)),
    async getImpactMarkdown({ access, params }) {
      const impact = await getImpact(fleet, access, params);
      const address = { cluster: params.cluster, offering: impact.offering };
      return done(
        impactMarkdown(impact, fleet.links.impact(address, impact.id)),
      );
    },
    getResourceImpact: ({ access, params }) =>
      done(getResourceImpact(fleet, access, params)),
    cancelImpact: ({ access, params }) =>
      done(cancelImpact(fleet, access, params)),

    holdOffering: ({ access, params, body }) =>
      done(holdOffering(fleet, access, params, body)),
    startRollout: ({ access, params, body }) =>
      done(startRollout(fleet, access, params.cluster, body)),
    listRollouts: ({ access, params, query }) =>
      done(listRollouts(fleet, access, { ...params, ...query })),
    getRollout: ({ access, params }) => done(getRollout(fleet, access, params)),
    pauseRollout: ({ access, params }) =>
      done(steerRollout(fleet, access, params, 'pause')),
    resumeRollout: ({ access, params, body }) =>
      done(steerRollout(fleet, access, params, 'resume', body)),
    rollBackRollout: ({ access, params, body }) =>
      done(steerRollout(fleet, access, params, 'rollback', body)),
    cancelRollout: ({ access, params }) =>
      done(steerRollout(fleet, access, params, 'cancel')),
  } satisfies Partial<Handlers>;
}
