import { globSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { parseArgs } from 'node:util';
import { extractReports } from '../apiReports/extract';
import { normalizeReport } from '../apiReports/normalize';
import { repoPath } from '../system/paths';
import { updateFiles } from './generatedFiles';

/** Writes each plugin's `report.api.md`, or with `--check` fails if one is out of date. */
export async function apiReports(args: string[]): Promise<number> {
  const { values } = parseArgs({
    args,
    options: { check: { type: 'boolean' } },
  });
  const folders = globSync('plugins/*/package.json', { cwd: repoPath() })
    .map(dirname)
    .sort();
  const reports = extractReports(folders).map((report, i) => ({
    file: join(folders[i], 'report.api.md'),
    text: normalizeReport(report),
  }));

  if (updateFiles(reports, values)) {
    console.error(
      'The public API has changed. If you meant that, run ./yarnw api-reports and commit the result.',
    );
    return 1;
  }
  console.log(`${folders.length} API reports are up to date.`);
  return 0;
}
