import type { Knex } from 'knex';

export interface SentNotice {
  cluster: string;
  uid: string;
  notice: string;
}

/** Which notices have been sent for which resource, so that one replica sends each. */
export class SentNotices {
  constructor(private readonly db: Knex) {}

  /** True for the one caller that may send it. */
  async claim(row: SentNotice): Promise<boolean> {
    const inserted = await this.#table()
      .insert(row)
      .onConflict(['cluster', 'uid', 'notice'])
      .ignore()
      .returning('uid');
    return inserted.length > 0;
  }

  /** Gives a claim back, so that the notice can be tried again. */
  async release(row: SentNotice): Promise<void> {
    await this.#table().where(row).delete();
  }

  #table() {
    return this.db<SentNotice>('sent_notices');
  }
}
