import { existsSync, mkdirSync, realpathSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { findProgram, pathFolders } from './system/findProgram';
import { repoPath, userPath } from './system/paths';
import { Supervisor } from './system/Supervisor';
import { messageOf } from './system/waitFor';

/** Each program, and the conda-forge package that has it. */
const PACKAGES = {
  etcd: 'etcd',
  'kube-apiserver': 'kubernetes-server=1.34',
  'kube-controller-manager': 'kubernetes-server=1.34',
  kubectl: 'kubernetes-client=1.34',
  postgres: 'postgresql=18',
  initdb: 'postgresql=18',
  psql: 'postgresql=18',
  gitea: 'gitea=1.25',
};
const INSTALLERS = ['micromamba', 'mamba', 'conda'];

type ToolName = keyof typeof PACKAGES;
export type Tools = Record<Exclude<ToolName, 'gitea'>, string>;

const NAMES = (Object.keys(PACKAGES) as ToolName[]).filter(
  name => name !== 'gitea',
);

function prefix(): string {
  const given = process.env.SANDBOX_TOOLS_DIR;
  return given ? userPath(given) : repoPath('.tools/conda');
}

export function findTool(name: ToolName): string | undefined {
  const found = findProgram(name, [join(prefix(), 'bin'), ...pathFolders()]);
  if (name !== 'initdb') return found;
  // A data folder works only with the server that it was made for.
  const server = findTool('postgres');
  return server && findProgram(name, [dirname(realpathSync(server))]);
}

async function install(
  missing: ToolName[],
  supervisor: Supervisor,
  report: (line: string) => void,
) {
  const packages = [...new Set(missing.map(name => PACKAGES[name]))];
  const advice = [
    'Either put those programs on PATH, or install micromamba',
    '(https://mamba.readthedocs.io/en/latest/installation/micromamba-installation.html)',
    `and start again, which installs ${packages.join(' ')} from conda-forge into ${prefix()}.`,
    'To use a Crossplane cluster of your own instead: ./yarnw start --kubeconfig FILE',
  ].join('\n');

  const installer = INSTALLERS.map(name => findProgram(name)).find(Boolean);
  if (!installer) {
    throw new Error(
      `The sandbox needs ${missing.join(', ')}, and found none of ${INSTALLERS.join(', ')} to install them with.\n${advice}`,
    );
  }
  report(`Installing ${packages.join(' ')} from conda-forge into ${prefix()}`);
  const verb = existsSync(join(prefix(), 'conda-meta')) ? 'install' : 'create';
  try {
    await supervisor.run({
      name: 'install-tools',
      command: installer,
      args: [
        verb,
        '--yes',
        '--prefix',
        prefix(),
        '--override-channels',
        '--channel',
        'conda-forge',
        ...packages,
      ],
    });
  } catch (error) {
    throw new Error(
      `Could not install ${missing.join(', ')}: ${messageOf(error)}\n\n${advice}`,
    );
  }
}

async function ensure(
  names: ToolName[],
  supervisor: Supervisor,
  report: (line: string) => void,
): Promise<Record<string, string>> {
  const missing = names.filter(name => !findTool(name));
  if (missing.length > 0) await install(missing, supervisor, report);

  const entries = names.map(name => {
    const file = findTool(name);
    if (!file)
      throw new Error(
        `${name} is missing from ${prefix()}. Delete that folder and start again.`,
      );
    return [name, file];
  });
  return Object.fromEntries(entries);
}

/** Finds the sandbox's programs, and installs those that the machine lacks. */
export async function ensureTools(
  supervisor: Supervisor,
  report: (line: string) => void,
): Promise<Tools> {
  return (await ensure(NAMES, supervisor, report)) as Tools;
}

/** Gitea is installed only for those who ask for it, and with the rest, as two installs must not overlap. */
export async function ensureGitea(
  supervisor: Supervisor,
  report: (line: string) => void,
): Promise<string> {
  return (await ensure([...NAMES, 'gitea'], supervisor, report)).gitea;
}

/** Gathers the client programs that are installed in one folder. */
export function linkClients(binDir: string): void {
  mkdirSync(binDir, { recursive: true });
  for (const name of ['kubectl', 'psql'] as const) {
    const file = findTool(name);
    if (file) symlinkSync(file, join(binDir, name));
  }
}
