import { createSecretKey, randomBytes, type KeyObject } from 'node:crypto';
import type { Knex } from 'knex';

/** A random key that is the same on every replica and after a restart. The first to ask makes it. */
export async function sharedKey(db: Knex, purpose: string): Promise<KeyObject> {
  const keys = () => db<{ purpose: string; value: string }>('keys');
  await keys()
    .insert({ purpose, value: randomBytes(32).toString('hex') })
    .onConflict('purpose')
    .ignore();
  const [{ value }] = await keys().where({ purpose });
  return createSecretKey(value, 'hex');
}
