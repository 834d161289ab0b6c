import { expect, test } from '../harness';
import { apiReportBreaks } from './compare/apiReport';
import { declarationBreaks } from './compare/declarations';
import { openApiBreaks } from './compare/openApi';
import { apiReports, DECLARATIONS, openApi } from './contract';
import { Snapshot } from './snapshots';

/** Differences that are meant, by release and kind. Each has an upgrade step in docs/security.md. */
const ANNOUNCED = {
  '0d6a031 permissions': ['connection.reveal', 'platform.read'].map(
    name =>
      `crossplane-portal.${name} attributes: went from {"action":"read"} to {}`,
  ),
};

for (const snapshot of Snapshot.all()) {
  const released = name => JSON.parse(snapshot.read(`${name}.json`));

  test.describe(`since the release ${snapshot.release}, there are only additions to`, () => {
    test('the OpenAPI document', async ({ portal }) => {
      expect(openApiBreaks(released('openapi'), await openApi(portal))).toEqual(
        [],
      );
    });

    for (const file of snapshot.list('reports')) {
      test(file, () => {
        const report = snapshot.read(`reports/${file}`);
        expect(apiReportBreaks(report, apiReports()[file])).toEqual([]);
      });
    }

    for (const [name, read] of Object.entries(DECLARATIONS)) {
      test(`the ${name}`, async ({ portal }) => {
        expect(declarationBreaks(released(name), await read(portal))).toEqual(
          ANNOUNCED[`${snapshot.release} ${name}`] ?? [],
        );
      });
    }
  });
}
