import { expect, test } from '../harness';
import { declarationBreaks } from './compare/declarations';
import { ACTIONS } from './contract';
import { Snapshot } from './snapshots';

for (const snapshot of Snapshot.all()) {
  for (const [name, read] of Object.entries(ACTIONS)) {
    test(`since the release ${snapshot.release}, there are only additions to the ${name}`, async ({
      portal,
    }) => {
      const released = JSON.parse(snapshot.read(`${name}.json`));
      expect(declarationBreaks(released, await read(portal))).toEqual([]);
    });
  }
}
