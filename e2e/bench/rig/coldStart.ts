import { PORTAL_ACCOUNT } from 'sandbox';
import { expect } from '../../harness';
import { timed } from '../measure';
import type { Estate } from './Estate';
import { Host, NO_ENTITIES } from './Host';
import { rawList } from './rawList';

/** Times a raw list of the whole cluster, and then a new backend until its index is complete, in ms. */
export async function coldStart(estate: Estate) {
  const { kube, size, types, hostOptions } = estate;
  const raw = await timed(async () =>
    expect(await rawList(kube, types)).toBe(size.xrs * (1 + size.children)),
  );

  const spawned = Date.now();
  const host = await Host.spawn({ ...hostOptions, config: [NO_ENTITIES] });
  await host.untilUp();
  await host.untilSynced(size.xrds);
  const complete = Date.now();
  const [firstRequest] = estate.requestTimes(PORTAL_ACCOUNT.name, spawned);
  return {
    host,
    raw,
    indexing: complete - firstRequest,
    whole: complete - spawned,
  };
}
