/*
 * The text of refusals and causes. It has a ref of its own because of its size: only pages import
 * it, so it stays out of the portal's first load unless the host app names the ref.
 */

import { createTranslationRef } from '@backstage/frontend-plugin-api';
import { refusalSentences } from '@crossplane-portal/plugin-crossplane-portal-common';
import { causeMessages, nextStepMessages } from './causes';

/** Why something was refused, and why a resource is not ready, by the codes of the API. @public */
export const crossplanePortalReasonsTranslationRef = createTranslationRef({
  id: 'crossplane-portal-reasons',
  messages: {
    unreachable: 'The portal could not be reached. Check your connection.',
    refusals: refusalSentences,
    causes: causeMessages,
    nextSteps: nextStepMessages,
  },
});
