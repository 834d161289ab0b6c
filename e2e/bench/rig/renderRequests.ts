/*
 * Records what the portal sends its renderer, so that the same can be run without the portal.
 */
import {
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { State } from 'sandbox';
// eslint-disable-next-line @backstage/no-relative-monorepo-imports -- the plugin does not export it
import { FunctionRelay } from '../../../plugins/crossplane-portal-backend/src/renderer/FunctionRelay';

const FUNCTION = 'function-go-templating';

export type Config = State['clusters'][number]['preview'];

/** A renderer that keeps its requests. `take` returns those since it was last called. */
export function recorder(dir: string, { renderer }: Config) {
  const [script, folder] = [join(dir, 'recorder'), join(dir, 'requests')];
  mkdirSync(folder);
  writeFileSync(
    script,
    `#!/bin/sh\ntee "${folder}/$1-$$" | '${renderer}' "$@"\n`,
    { mode: 0o755 },
  );
  const take = () =>
    readdirSync(folder).flatMap(name => {
      const request = readFileSync(join(folder, name), 'latin1');
      rmSync(join(folder, name));
      return name.startsWith('internal') ? request : [];
    });
  return { renderer: script, take };
}

/** Recorded requests, with a new way to their function, which is to be closed afterwards. */
export async function reconnected(config: Config, requests: string[]) {
  const relay = new FunctionRelay({
    functions: {},
    ...config,
    endpointOf: async name => config.functions[name],
  });
  // Every relay's address has the same length, so the message stays whole.
  const address = await relay.addressOf(FUNCTION);
  const inputs = requests.map(text =>
    Buffer.from(
      text.replace(/unix:\/\/.*?\/preview-\w{6}\/0/, address),
      'latin1',
    ),
  );
  return { relay, inputs };
}
