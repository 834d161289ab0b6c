import { dirname } from 'node:path';
import { test as base } from '../harness';
import { Terminal } from './Terminal';

export const test = base.extend<{ terminal: Terminal }>({
  terminal: async ({ state }, use) => {
    const terminal = new Terminal({ SANDBOX_DIR: dirname(state.binDir) });
    await use(terminal);
    terminal.close();
  },
});
