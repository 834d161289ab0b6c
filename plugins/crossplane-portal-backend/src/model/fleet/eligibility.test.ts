import { objectionToMove, objectionToPreview } from './eligibility';

describe('objectionToMove', () => {
  const fit = {
    summary: { health: 'ready', ready: 'True' },
    isClaim: false,
    revision: 'old',
    pinned: true,
  };
  it.each([
    [{}, {}, undefined],
    [{}, { health: 'updating' }, undefined],
    [{ revision: 'new' }, {}, 'already-there'],
    [{}, { health: 'degraded' }, 'unhealthy'],
    [{}, { health: 'provisioning', ready: 'False' }, 'unhealthy'],
    [{}, { health: 'paused' }, 'paused'],
    [{}, { readOnly: true }, 'cannot-change'],
    [{}, { parent: { name: 'stack' } }, 'cannot-change'],
    [{ isClaim: true, pinned: false }, {}, 'cannot-change'],
  ])('of %j with %j is %s', (position, summary, reason) => {
    const given = {
      ...fit,
      ...position,
      summary: { ...fit.summary, ...summary },
    };
    expect(objectionToMove(given, 'new')?.reason).toBe(reason);
  });
});

describe('objectionToPreview', () => {
  const deleting = {
    state: 'complete',
    destructive: true,
    parts: [{ action: 'delete', kind: 'Role', resourceName: 'login' }],
  };
  const blind = { state: 'unavailable', destructive: true, parts: [] };

  it('halts for what cannot be previewed unless everything is accepted, and always for a fatal result', () => {
    expect(objectionToPreview(blind, [], {}).type).toBe('fail');
    expect(objectionToPreview(blind, true, {})).toBeUndefined();
    expect(objectionToPreview({ ...blind, fatal: 'no' }, true, {}).type).toBe(
      'fail',
    );
  });

  it('lets a rollback delete unasked only what its move added, as far as that is sure', () => {
    const back = { back: true, added: ['Role (login)'] };
    expect(objectionToPreview(deleting, [], back)).toBeUndefined();
    for (const [preview, move] of [
      [deleting, { ...back, back: false }],
      [deleting, { back: true, added: ['Role (other)'] }],
      [{ ...deleting, state: 'partial' }, back],
    ])
      expect(objectionToPreview(preview, [], move).reason).toBe('destructive');
  });
});
