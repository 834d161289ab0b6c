import type { KubeApi } from '../kube/KubeApi';
import { arrayAt, stringAt } from '../model/kubeObject';
import type { Installed } from '../model/offering/needs';
import { withinSeconds } from '../model/withinSeconds';

const KEPT_MS = 5000;
/** A form opens without the answer rather than wait for longer. */
const WAIT_SECONDS = 2;

/** The functions and API groups that a cluster has. Only a form asks, so they are read on request, and kept for a moment. */
export class Installations {
  #last?: { at: number; installed: Promise<Installed> };

  constructor(private readonly api: KubeApi) {}

  /** It never throws. */
  read(): Promise<Installed> {
    if (!this.#last || Date.now() - this.#last.at > KEPT_MS) {
      const installed = Promise.all([
        this.#names('/apis/pkg.crossplane.io/v1/functions', 'items', [
          'metadata',
          'name',
        ]),
        this.#names('/apis', 'groups', ['name']),
      ]).then(([functions, groups]) => ({ functions, groups }));
      this.#last = { at: Date.now(), installed };
    }
    return this.#last.installed;
  }

  #names(path: string, list: string, name: string[]) {
    return withinSeconds(WAIT_SECONDS, signal =>
      this.api.send({ path, signal }),
    ).then(
      ({ body }) =>
        new Set(
          arrayAt(body, list).flatMap(one => stringAt(one, ...name) ?? []),
        ),
      () => undefined,
    );
  }
}
