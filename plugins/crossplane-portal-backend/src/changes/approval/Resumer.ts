import type { KeyObject } from 'node:crypto';
import {
  refusal,
  type SecretsRequest,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import type { Access } from '../../access/Access';
import type { Callers } from '../../access/Callers';
import { publicError } from '../../kube/publicError';
import {
  BusyError,
  coded,
  FieldConflictError,
  OutdatedError,
  RefusedError,
} from '../../model/errors';
import { movedTo, type ChangeRecord } from '../../model/history/records';
import type { ActivityStore } from '../../store/activity/ActivityStore';
import type { ChangePipeline } from '../ChangePipeline';
import { withIntentOf } from './intentOf';

/** A change is tried for this long. Any later, its requester no longer expects it. */
const PATIENCE_MS = 3_600_000;

/** The state in which an error leaves a change, or undefined if trying again may help. */
function endOf(error: Error): 'outdated' | 'failed' | undefined {
  if (error instanceof BusyError) return undefined;
  if (error instanceof OutdatedError || error instanceof FieldConflictError)
    return 'outdated';
  if (error.name === 'NotFoundError') return 'outdated';
  const isRefusal =
    error instanceof RefusedError ||
    ['NotAllowedError', 'ConflictError', 'PayloadTooLargeError'].includes(
      error.name,
    );
  return isRefusal ? 'failed' : undefined;
}

/**
 * Carries on with a change that was approved or interrupted. It goes through the whole
 * pipeline again, in its requester's name, so nothing rests on how things were.
 */
export class Resumer {
  constructor(
    private readonly services: {
      pipeline: Pick<ChangePipeline, 'run'>;
      activity: ActivityStore;
      callers: Pick<Callers, 'accessOfAbsent'>;
      maskKey: KeyObject;
    },
  ) {}

  /** For one that is `unsent`. It never throws for the change's own sake: the record says what came of it. */
  async resume(record: ChangeRecord): Promise<void> {
    const { pending, updatedAt, applyingSince = updatedAt, note } = record;
    if (!pending) return;
    if (Date.now() > Date.parse(applyingSince) + PATIENCE_MS) {
      const why = `It could not be made within an hour. ${note ?? ''}`.trim();
      await this.#end(record, now => movedTo(now, 'failed', { note: why }));
      return;
    }
    try {
      const access = await this.services.callers.accessOfAbsent(
        pending.requester,
      );
      await this.#run(access, record, []);
    } catch (thrown) {
      const error = publicError(thrown);
      const end = endOf(error);
      await this.#end(record, now =>
        end
          ? movedTo(now, end, { note: error.message })
          : { ...now, note: error.message },
      );
    }
  }

  /** For one that is `awaiting-secrets`. It goes on waiting after an error that other values, or time, could mend. */
  async resumeWithSecrets(
    requester: Access,
    record: ChangeRecord,
    { values }: SecretsRequest,
  ): Promise<void> {
    try {
      await this.#run(requester, record, values);
    } catch (thrown) {
      const error = publicError(thrown);
      if (endOf(error) !== 'outdated') throw thrown;
      await this.#end(record, now =>
        movedTo(now, 'outdated', { note: error.message }),
      );
    }
  }

  async #run(
    access: Access,
    record: ChangeRecord,
    values: SecretsRequest['values'],
  ): Promise<void> {
    const { pipeline, maskKey } = this.services;
    const { pending } = record;
    if (!pending) throw coded(OutdatedError, refusal('no-longer-waiting'));
    await withIntentOf({ ...record, pending }, { values, maskKey }, intent =>
      pipeline.run(access, intent, { resuming: record }),
    );
  }

  /** Unless another replica has taken it further meanwhile. */
  #end(record: ChangeRecord, alter: (now: ChangeRecord) => ChangeRecord) {
    return this.services.activity.amend(record.id, now =>
      now.state === record.state && now.progress === record.progress
        ? alter(now)
        : undefined,
    );
  }
}
