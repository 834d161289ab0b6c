import { env, kubectl, restart, token } from './commands/running';
import { check, verify } from './commands/verify';
import { messageOf } from './system/waitFor';

const USAGE = `Usage:
  ./yarnw start [--gitops] [--port PORT] [--config FILE]... [--no-frontend]
  ./yarnw start --kubeconfig FILE [--context NAME] [--allow-writes]
  ./yarnw sandbox token USER       print a Backstage token for a demo user
  ./yarnw sandbox kubectl ...      run kubectl against the sandbox
  ./yarnw sandbox env              print the variables that point a shell at it, for eval
  ./yarnw sandbox restart [NAME]   rebuild the frontend and restart the backend, or restart one program
  ./yarnw check
  ./yarnw verify
  ./yarnw api-reports [--check]
  ./yarnw reference [--check]`;

const COMMANDS = new Map<string, (args: string[]) => Promise<number>>([
  // Loaded on demand, because the Kubernetes client and the compiler each take a second to load.
  ['start', async args => (await import('./commands/start')).start(args)],
  ['token', token],
  ['kubectl', kubectl],
  ['env', env],
  ['restart', restart],
  ['check', check],
  ['verify', verify],
  [
    'api-reports',
    async args => (await import('./commands/apiReports')).apiReports(args),
  ],
  [
    'reference',
    async args => (await import('./commands/reference')).reference(args),
  ],
]);

async function main([name, ...args]: string[]): Promise<number> {
  const command = COMMANDS.get(name);
  if (name === '--help' || (name !== 'kubectl' && args.includes('--help'))) {
    console.log(USAGE);
    return 0;
  }
  if (!command) throw new Error(USAGE);
  return command(args);
}

main(process.argv.slice(2)).then(
  code => process.exit(code),
  error => {
    console.error(messageOf(error));
    process.exit(1);
  },
);
