import type { Decisions } from '../changes/approval/Decisions';
import { exportActivity } from '../queries/history/activityCsv';
import {
  changesIn,
  listActivity,
  listActivityOf,
} from '../queries/history/pages';
import {
  findChange,
  shownChange,
  type HistorySources,
} from '../queries/history/shown';
import type { Handlers } from './Handler';
import { done } from './replies';

export interface HistoryServices extends HistorySources {
  decisions: Decisions;
}

/** The handlers that read the history, or decide on a change that waits. */
export function historyHandlers(services: HistoryServices) {
  const { index, decisions } = services;
  const type = 'change';
  return {
    getHistory: ({ access, params, query }) =>
      done(
        changesIn(listActivityOf(services, access, params, { ...query, type })),
      ),
    getResourceActivity: ({ access, params, query }) =>
      done(listActivityOf(services, access, params, query)),
    listChanges: ({ access, query }) =>
      done(changesIn(listActivity(services, access, { ...query, type }))),
    listActivity: ({ access, query }) =>
      done(listActivity(services, access, query)),
    exportActivity: ({ access, query }) =>
      done(exportActivity(services, access, query)),
    getChange: async ({ access, params: { id } }) =>
      done(shownChange(index, access, await findChange(services, access, id))),

    approveChange: ({ access, params, body }) =>
      done(decisions.approve(access, params.id, body)),
    rejectChange: ({ access, params, body }) =>
      done(decisions.reject(access, params.id, body)),
    withdrawChange: ({ access, params, body }) =>
      done(decisions.withdraw(access, params.id, body)),
    enterSecrets: ({ access, params, body }) =>
      done(decisions.enterSecrets(access, params.id, body)),
  } satisfies Partial<Handlers>;
}
