/*
 * A request as those give it who have no page of ours: template actions, the template field and MCP
 * tools.
 */

export { actionInputs, describeRefusal, requestInputs } from './inputs';
export {
  hideSecrets,
  restoreSecrets,
  templateRequest,
} from './templateRequest';
export { patchInputs, patchRequestOf } from './patchRequest';
