import { expect } from '../../harness';
import { median, record } from '../measure';
import { coldStart } from '../rig/coldStart';
import { limitTest as test } from '../rig/fixtures';
import { count, scaled } from '../scale';

test('a cold start beside a raw list', async ({ estate }) => {
  const { size } = estate;
  const objects = size.xrs * (1 + size.children);
  const [raw, indexing, whole] = [[], [], []] as number[][];

  for (let round = 0; round < scaled(3); round++) {
    const { host, ...times } = await coldStart(estate);
    raw.push(times.raw);
    indexing.push(times.indexing);
    whole.push(times.whole);

    const { items, totalItems } = await host.portal
      .as('service')
      .listResources({ query: { limit: 500 } });
    expect(totalItems).toBe(size.xrs);
    expect(items.filter(item => item.incomplete)).toEqual([]);
    await host.stop();
  }

  const baseline = {
    name: `raw list of ${count(objects)}`,
    value: median(raw) / 1000,
  };
  record({
    name: 'Cold start to a complete index',
    subject: { name: 'from its first request', value: median(indexing) / 1000 },
    baseline,
    unit: 's',
    target: { ratio: 2 },
  });
  record({
    name: "The same with Backstage's own start",
    subject: { name: 'from a new process', value: median(whole) / 1000 },
    baseline,
    unit: 's',
  });
});
