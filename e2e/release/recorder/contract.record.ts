import { expect, test } from '../../harness';
import { ACTIONS, apiReports, DECLARATIONS, openApi } from '../contract';
import { snapshotOfHead } from './target';

test('records what it promises', async ({ portal }) => {
  const snapshot = snapshotOfHead();
  snapshot.write('openapi.json', await openApi(portal));
  for (const [file, report] of Object.entries(apiReports()))
    snapshot.write(`reports/${file}`, report);
  for (const [name, read] of Object.entries({ ...DECLARATIONS, ...ACTIONS })) {
    const declarations = await read(portal);
    expect(declarations, name).not.toEqual({});
    snapshot.write(`${name}.json`, declarations);
  }
});
