/* Kustomize applies only what a kustomization lists, so a new file is listed in the same commit. */
import { refusal } from '@crossplane-portal/plugin-crossplane-portal-common';
import {
  isKustomization,
  isYaml,
  type Files,
} from '../../../../git/files/Files';
import { refuseInGit } from '../../../../git/files/refusal';
import { hasUnseenApplications } from '../../../../git/layout/argoCd';
import { withResource } from '../../../../git/layout/editKustomization';
import {
  resourcesOf,
  type Kustomization,
} from '../../../../git/layout/Kustomization';
import { namesCluster } from '../../../../git/layout/readLayout';
import type { Survey } from '../../../../git/layout/Survey';
import type { Trace } from '../../../../git/layout/trace';
import { folderOf, isWithin } from '../../../../model/pathPattern';

function manifestsIn({ files, patchUses }: Survey, folder: string): string[] {
  return files
    .paths()
    .filter(
      path =>
        folderOf(path) === folder && isYaml(path) && !isKustomization(path),
    )
    .filter(path => !patchUses.has(path) && !path.endsWith('/.sops.yaml'));
}

/** The kustomization that should list a new file, as it was before the file came. */
function listerOf(survey: Survey): Kustomization | undefined {
  const {
    layout,
    subject: { place, cluster },
  } = survey;
  const folder = folderOf(place.path);
  const nearest = layout.nearest(folder);
  if (nearest?.folder === folder) return nearest;
  const neighbours = manifestsIn(survey, folder);
  const [lister] = neighbours.flatMap(path => layout.listing(path));
  // A folder whose files are applied without this kustomization must not be applied by it too.
  if (lister || neighbours.length || !nearest) return lister;
  const isOurs =
    isWithin(nearest.folder, place.root) ||
    namesCluster(nearest.folder, cluster) ||
    resourcesOf(nearest).some(path => isWithin(path, place.root)) ||
    layout.agents.some(agent => agent.folder === nearest.folder);
  return isOurs ? nearest : undefined;
}

/** `added` has the new manifest, and `probe` is its trace there. */
export function includeFile(survey: Survey, added: Files, probe: Trace): Files {
  const { path } = probe.stored;
  const lister = !probe.route.length && listerOf(survey);
  if (!lister) return added;
  if (survey.files.get(path).objects().length)
    refuseInGit(refusal('file-not-listed', { file: lister.file, path }));
  return withResource(added, lister.file, path);
}

/** Refuses a manifest that the agent of its folder is told to pass over. */
export function requireVisible(
  { layout: { agents } }: Survey,
  { route, stored: { path } }: Trace,
): void {
  const own = route.at(-1)?.kustomization.agent;
  for (const agent of own
    ? [own]
    : agents.filter(({ folder }) => isWithin(path, folder))) {
    const hider = agent.hiddenBy(path);
    if (hider)
      refuseInGit(
        refusal('file-hidden-from-agent', {
          file: hider,
          path,
          agent: agent.title,
        }),
      );
    if (!own && agent.folder === folderOf(path))
      refuseInGit(
        refusal('file-left-out', {
          file: agent.file,
          agent: agent.title,
          path,
        }),
      );
  }
}

/** Refuses a new manifest that nothing would apply. Returns warnings. */
export function requireApplied(survey: Survey, probe: Trace): string[] {
  const {
    layout: { agents },
    subject: { place },
  } = survey;
  const { path } = place;
  const omitting = survey.omittedBy(probe);
  if (omitting)
    refuseInGit(
      refusal('folder-not-included', {
        file: omitting.file,
        folder: folderOf(path),
      }),
    );
  const own = probe.route.at(-1)?.kustomization.agent;
  requireVisible(survey, probe);
  const near = agents.find(
    ({ folder }) =>
      isWithin(folder, place.root) || isWithin(place.root, folder),
  );
  if (own || !near) return [];
  const cause = refusal('file-not-applied', {
    path,
    agent: near.title,
    file: near.file,
    folder: near.folder || refusal('top-folder'),
  });
  const isInUse =
    probe.route.length ||
    hasUnseenApplications(survey.files) ||
    manifestsIn(survey, place.namespaceFolder ?? folderOf(path)).length;
  return isInUse
    ? [`${cause.message} This takes effect only if something else does.`]
    : refuseInGit(cause);
}
