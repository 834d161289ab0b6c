import { applyManifest, type ApplyServices } from '../changes/applyManifest';
import { locateManifest } from '../changes/locateManifest';
import { readManifest } from '../model/declared/readManifest';
import type { Listing } from '../queries/listing/Listing';
import type { Handlers } from './Handler';
import { changeReplyOf, done, dryRunReplyOf } from './replies';
import type { Waits } from './Waits';

/** The handlers of the calls for scripts. */
export function terminalHandlers(
  services: ApplyServices & { listing: Listing; waits: Waits },
): Pick<Handlers, 'applyManifest' | 'waitForResource'> {
  const { index, listing, waits } = services;
  return {
    async applyManifest({ access, params, query, body, signal, concerns }) {
      const cluster = index.cluster(params.cluster);
      const manifest = readManifest(body);
      const address = locateManifest(
        cluster,
        access,
        manifest,
        query.namespace,
      );
      concerns(address);
      const { outcome, previewId } = await applyManifest(
        services,
        access,
        { address, manifest },
        { ...query, signal },
      );
      if (outcome.type !== 'dry-run')
        return changeReplyOf(outcome, listing, access);
      const reply = dryRunReplyOf(outcome);
      return { ...reply, body: { ...reply.body, previewId } };
    },
    waitForResource: ({ access, params, query, signal }) =>
      done(waits.wait(access, params, query, signal)),
  };
}
