import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { expect, plantedPassword, test, unique } from '../harness';
import { capture, checkForLeaks, leakIn } from '../harness/leaks';

test.describe('the search for leaks', () => {
  function runWith(place?: string) {
    const dir = test.info().outputPath(unique('run'));
    const textIn = (here: string) =>
      here === place ? plantedPassword() : 'harmless';
    for (const folder of ['logs', 'backend-2/database'])
      mkdirSync(join(dir, folder), { recursive: true });
    writeFileSync(join(dir, 'logs/backend-2.log'), textIn('backend-2.log'));
    capture(dir, 'stream.log', textIn('stream.log'));
    const database = new DatabaseSync(
      join(dir, 'backend-2/database/catalog.sqlite'),
    );
    database.exec('CREATE TABLE entities (json TEXT)');
    database
      .prepare('INSERT INTO entities VALUES (?)')
      .run('x'.repeat(9000) + textIn('table entities'));
    database.close();
    return () => checkForLeaks(dir);
  }

  test('fails on a password in a log, a table or a capture', () => {
    expect(runWith()()).toBe('No planted password in 3 files and 1 rows');
    for (const place of ['backend-2.log', 'table entities', 'stream.log'])
      expect(runWith(place)).toThrow(place);
  });

  test('sees through base64 at any offset', () => {
    for (const before of ['', 'a', 'ab', 'user:'])
      expect(
        leakIn(Buffer.from(before + plantedPassword()).toString('base64')),
      ).toBeDefined();
  });

  test('fails when there is nothing to search', () => {
    expect(() => checkForLeaks(test.info().outputPath())).toThrow(
      'no database',
    );
  });
});
