import type { Knex } from 'knex';

export interface ToldCause {
  cluster: string;
  cause: string;
}

/** The causes that the platform team has been told of, so that one replica tells it once of each. */
export class ToldCauses {
  constructor(private readonly db: Knex) {}

  /** True for the one caller that may tell of it. */
  async claim(row: ToldCause): Promise<boolean> {
    const inserted = await this.#table()
      .insert(row)
      .onConflict(['cluster', 'cause'])
      .ignore()
      .returning('cause');
    return inserted.length > 0;
  }

  /** Gives a claim back, so that it can be tried again. */
  async release(row: ToldCause): Promise<void> {
    await this.#table().where(row).delete();
  }

  /** A cause that no resource has any longer is news when it comes back. */
  async forgetEnded(): Promise<void> {
    await this.#table()
      .whereNotExists(
        this.db('resource_health')
          .where('cluster', this.db.ref('told_causes.cluster'))
          .where('told_cause', this.db.ref('told_causes.cause')),
      )
      .delete();
  }

  #table() {
    return this.db<ToldCause>('told_causes');
  }
}
