import { sightingOf, WaveWatch } from './WaveWatch';

const ready = (generation = 1, since = 'then') => ({
  type: 'ready',
  generation,
  since,
});

/** The standing after each sighting, which are 10 ms apart. */
function standings(...sightings) {
  const watch = new WaveWatch({ timeoutMs: 30, soakMs: 20 });
  return sightings
    .map(one => (typeof one === 'string' ? { type: one } : one))
    .map((one, i) => watch.observe(0, one, i * 10).type)
    .join(' ');
}

describe('WaveWatch', () => {
  it('bears trouble until the timeout, and passes after the soak', () => {
    expect(standings('behind', 'unready', ready(), ready(), ready())).toBe(
      'waiting waiting soaking soaking passed',
    );
    expect(standings('behind', 'unready', 'unready', 'unready')).toBe(
      'waiting waiting waiting overdue',
    );
  });

  it('fails what does not stay ready, also between two sightings', () => {
    expect(standings(ready(), 'unready')).toBe('soaking relapsed');
    expect(standings(ready(), ready(1, 'later'))).toBe('soaking relapsed');
  });

  it('starts the soak over after an edit, and after a time unseen', () => {
    expect(standings(ready(), ready(), ready(2, 'later'))).toBe(
      'soaking soaking soaking',
    );
    expect(standings(ready(), 'unseen', ready(), ready(), ready())).toBe(
      'soaking waiting soaking soaking passed',
    );
  });
});

describe('sightingOf', () => {
  const object = (more = {}) => ({
    role: 'composite',
    generation: 2,
    verdict: { state: 'ready' },
    conditions: ['Ready', 'Synced'].map(type => ({
      type,
      status: 'True',
      observedGeneration: 2,
    })),
    composition: { revision: 'new', pinned: true },
    ...more,
  });
  const sight = (xr = {}, children = [], summary = {}) =>
    sightingOf(
      { summary: { health: 'ready', ...summary } },
      {
        object: object(xr),
        children: children.map(one => ({ ...one, children: [] })),
      },
      'new',
    ).type;

  it("takes no readiness from before the move for the new revision's", () => {
    expect(sight()).toBe('ready');
    expect(sight({ generation: 3 })).toBe('behind');
    expect(sight({ composition: { revision: 'old', pinned: true } })).toBe(
      'behind',
    );
    expect(sight({}, [{ object: object({ generation: 3 }) }])).toBe('behind');
    expect(sight({}, [{ gap: { reason: 'missing' } }])).toBe('behind');
  });

  it('counts a failing part, and does not trust a stale index', () => {
    expect(sight({}, [], { health: 'degraded' })).toBe('unready');
    expect(sight({}, [], { stale: true })).toBe('unseen');
  });
});
