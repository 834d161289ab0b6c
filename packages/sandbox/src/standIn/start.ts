import { registerPackages } from '../crossplane/packages';
import type { Engine } from '../engine';
import { readManifests } from '../kube/manifests';
import { Manifest } from '../kube/types';
import { repoPath, userPath } from '../system/paths';
import { OWN_CRDS } from './ownCrds';
import { buildRenderer } from './renderer/buildRenderer';

/** Where the real definition of a kind is at hand, its stricter schema makes the better test. */
function crds(): Manifest[] {
  const folder = process.env.CROSSPLANE_CRD_DIR;
  const given = folder ? readManifests(userPath(folder)) : [];
  return OWN_CRDS.map(
    own =>
      given.find(({ metadata }) => metadata.name === own.metadata.name) ?? own,
  );
}

export const startStandIn: Engine = async ({ dir, supervisor, cluster }) => {
  const { certFile, keyFile } = cluster.servingCert;
  const program = supervisor.start({
    name: `${cluster.name}-stand-in`,
    command: process.execPath,
    args: [
      '--import',
      'tsx',
      repoPath('packages/sandbox/src/standIn/main.ts'),
      cluster.kubeconfig,
      certFile,
      keyFile,
    ],
    cwd: repoPath(),
  });
  await cluster.kube.applyAll(crds());
  await registerPackages(cluster.kube, {}, []);
  await program.until('the stand-in', () =>
    program.log().includes('The stand-in is running'),
  );
  return { renderer: await buildRenderer(dir) };
};
