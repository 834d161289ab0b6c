import { ConflictError } from '@backstage/errors';
import {
  refusal,
  type Refusal,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import { coded } from '../../model/errors';

/** Refuses a change because of what is in Git. `cause` is a sentence that names the file. */
export function refuseInGit(cause: Refusal | string): never {
  throw coded(ConflictError, refusal('change-in-git', { cause }));
}
