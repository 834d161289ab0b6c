import {
  entryAbout,
  movedTo,
  newChange,
  readyToResume,
} from '../../model/history/records';
import { Resumer } from './Resumer';

afterEach(() => jest.useRealTimers());

it.each([
  [59, 'applying', 1],
  [61, 'failed', 0],
])(
  'leaves a change that was first sent %d minutes ago %s, however lately it was found interrupted',
  async (minutes, state, runs) => {
    jest.useFakeTimers();
    const sent = movedTo(
      newChange(entryAbout({ uid: 'u', owners: [] }), {
        action: 'delete',
        state: 'applying',
        pending: { order: { type: 'delete' }, secretFields: [] },
      }),
      'applying',
      { progress: 'sending' },
    );
    jest.advanceTimersByTime(minutes * 60_000);
    let record = readyToResume(sent, 1);
    const run = jest.fn();

    await new Resumer({
      pipeline: { run },
      callers: { accessOfAbsent: async () => ({}) },
      activity: { amend: async (_, alter) => (record = alter(record)) },
    }).resume(record);
    expect([record.state, run.mock.calls.length]).toEqual([state, runs]);
  },
);
