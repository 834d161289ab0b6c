import { globSync } from 'node:fs';
import { dirname } from 'node:path';
import { checkForLeaks } from './leaks';

/** Fails the run if any test's planted password got out. */
export default function globalTeardown(): void {
  const { E2E_STATE } = process.env;
  if (!E2E_STATE) return;
  const { binDir, backendUrl } = JSON.parse(E2E_STATE);
  const dir = dirname(binDir);
  // Tests of the cluster alone start no backend that could leak.
  if (backendUrl || globSync('logs/backend*', { cwd: dir }).length)
    console.log(checkForLeaks(dir));
}
