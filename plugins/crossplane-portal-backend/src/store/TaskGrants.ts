import { TASK_GRANT_HOURS } from '@crossplane-portal/plugin-crossplane-portal-common';
import type { Knex } from 'knex';
import { identityOf, type CallerIdentity } from '../model/caller';

interface Row {
  task: string;
  resource: string;
  standing: string;
  expires_at: number;
}

/** Which template task may follow which resource, and in whose name. In the database, since any replica may be asked. */
export class TaskGrants {
  constructor(private readonly db: Knex) {}

  /** Returns when the grant ends. */
  async add(
    task: string,
    resource: string,
    caller: CallerIdentity,
  ): Promise<Date> {
    const end = Date.now() + TASK_GRANT_HOURS * 3_600_000;
    await this.#rows().where('expires_at', '<', Date.now()).delete();
    await this.#rows()
      .insert({
        task,
        resource,
        standing: JSON.stringify(identityOf(caller)),
        expires_at: end,
      })
      .onConflict(['task', 'resource'])
      .merge();
    return new Date(end);
  }

  async find(
    task: string,
    resource: string,
  ): Promise<CallerIdentity | undefined> {
    const row = await this.#rows()
      .where({ task, resource })
      .where('expires_at', '>', Date.now())
      .first();
    return row && JSON.parse(row.standing);
  }

  #rows() {
    return this.db<Row>('task_grants');
  }
}
