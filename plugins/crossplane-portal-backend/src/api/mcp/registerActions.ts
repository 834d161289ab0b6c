import { InputError, ServiceUnavailableError } from '@backstage/errors';
import type { PortalConfig } from '../../config/readConfig';
import { RateLimitError, StatusError } from '../../model/errors';
import type { ActionOptions } from './ActionOptions';
import { registerDeleteActions } from './deleteActions';
import { registerEditActions } from './editActions';
import { registerHistoryActions } from './historyActions';
import { registerOfferingActions } from './offeringActions';
import { registerRequestActions } from './requestActions';
import { registerResourceActions } from './resourceActions';
import { registerRunActions } from './runActions';
import { registerWaitAction } from './waitAction';

/** The MCP server passes on the message of Backstage's own kinds of error only. */
function readable(error: unknown): never {
  if (error instanceof RateLimitError)
    throw new ServiceUnavailableError(error.message);
  if (error instanceof StatusError && error.status !== 409)
    throw new InputError(error.message);
  throw error;
}

/** The actions that Backstage's CLI runs, and that MCP clients see as tools. None reveals a Secret or approves a change. */
export function registerActions(
  { registry, ...rest }: ActionOptions,
  { deleteAction }: Pick<PortalConfig, 'deleteAction'>,
): void {
  const options: ActionOptions = {
    ...rest,
    registry: {
      register: action =>
        registry.register({
          ...action,
          action: context => action.action(context).catch(readable),
        }),
    },
  };
  registerOfferingActions(options);
  registerRequestActions(options);
  registerResourceActions(options);
  registerEditActions(options);
  registerRunActions(options);
  registerHistoryActions(options);
  registerWaitAction(options);
  // Assistants get whatever is registered, so an upgrade alone must not let them delete.
  if (deleteAction) registerDeleteActions(options);
}
