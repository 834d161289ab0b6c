import { mockServices } from '@backstage/backend-test-utils';
import knex from 'knex';
import { openDatabase } from './database';

it.each([
  ['mysql', false],
  ['mysql2', false],
  ['mysql2', true],
])(
  'refuses %s by name before any query; migrations skipped: %s',
  async (client, skip) => {
    // With no connection to make, a query would fail in other words.
    const service = mockServices.database({
      knex: knex({ client }),
      migrations: { skip },
    });
    await expect(openDatabase(service)).rejects.toThrow(
      'needs PostgreSQL or SQLite, and its database is MySQL',
    );
  },
);
