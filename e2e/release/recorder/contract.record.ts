import { expect, test } from '../../harness';
import { apiReports, DECLARATIONS, openApi } from '../contract';
import { snapshotOfHead } from './target';

test('records what it promises', async ({ portal }) => {
  const snapshot = snapshotOfHead();
  snapshot.write('openapi.json', await openApi(portal));
  for (const [file, report] of Object.entries(apiReports()))
    snapshot.write(`reports/${file}`, report);
  for (const [name, read] of Object.entries(DECLARATIONS)) {
    const declarations = await read(portal);
    expect(declarations, name).not.toEqual({});
    snapshot.write(`${name}.json`, declarations);
  }
});
