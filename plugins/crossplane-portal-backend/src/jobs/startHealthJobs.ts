import type { LoggerService } from '@backstage/backend-plugin-api';
import { toError } from '@backstage/errors';
import type { PortalIndex } from '../index/PortalIndex';
import type { HealthMemories } from '../store/HealthMemories';
import { everySecond } from './everySecond';
import { InvalidParts } from './InvalidParts';
import { MemoryKeeper } from './MemoryKeeper';

/** Starts the I/O that the index's judgements depend on. Returns the function that stops it and stores the rest. */
export function startHealthJobs({
  index,
  memories,
  logger,
}: {
  index: PortalIndex;
  memories: HealthMemories;
  logger: LoggerService;
}): () => Promise<void> {
  const invalidParts = new InvalidParts(index, logger);
  const keeper = new MemoryKeeper(index.clusters, memories);
  const report = (error: unknown) =>
    logger.error('Cannot store the memory of health', toError(error));
  const stopKeeper = everySecond(now => keeper.tick(now), report);
  return async () => {
    invalidParts.stop();
    await stopKeeper();
    await keeper.tick(Date.now()).catch(report);
  };
}
