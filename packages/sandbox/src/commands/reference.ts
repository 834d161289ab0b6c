import { parseArgs } from 'node:util';
import { format, resolveConfig } from 'prettier';
import { annotationsPage, readNameSources } from '../reference/annotationsPage';
import { configPage, loadConfigSchemas } from '../reference/configPage';
import { FOLDER } from '../reference/markdown';
import { ROUTES, routesPage } from '../reference/routesPage';
import { repoPath } from '../system/paths';
import { updateFiles } from './generatedFiles';

/** Writes the pages of `docs/reference`, or with `--check` fails if one is out of date. */
export async function reference(args: string[]): Promise<number> {
  const { values } = parseArgs({
    args,
    options: { check: { type: 'boolean' } },
  });
  const pages = Object.entries({
    config: configPage(await loadConfigSchemas()),
    routes: routesPage(ROUTES),
    annotations: annotationsPage(readNameSources()),
  }).map(async ([name, text]) => {
    const file = `${FOLDER}/${name}.md`;
    const style = await resolveConfig(repoPath(file));
    return { file, text: await format(text, { ...style, filepath: file }) };
  });

  if (updateFiles(await Promise.all(pages), values)) {
    console.error(
      'The reference no longer matches its source. Run ./yarnw reference and commit the result.',
    );
    return 1;
  }
  console.log(`${pages.length} reference pages are up to date.`);
  return 0;
}
