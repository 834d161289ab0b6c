import { Writable } from 'node:stream';
import { EventQueue } from './EventQueue';

function slowClient() {
  const received: string[] = [];
  let resume = () => {};
  const output = new Writable({
    highWaterMark: 1,
    write(chunk, _, done) {
      received.push(
        /"offering":"(\w+)"/.exec(String(chunk))?.[1] ?? String(chunk),
      );
      resume = done;
    },
  });
  const queue = new EventQueue(output);
  const push = (key: string, offering: string) =>
    queue.push(key, { event: 'synced', data: { cluster: 'c', offering } });
  return { received, output, push, read: () => resume() };
}

describe('EventQueue', () => {
  beforeEach(() => jest.useFakeTimers({ doNotFake: ['nextTick'] }));
  afterEach(() => jest.useRealTimers());

  it('sends a client that is behind only the last state of each thing, in the first order', () => {
    const { received, push, read } = slowClient();
    push('a', 'a0');
    for (let i = 1; i <= 1000; i++) {
      push('a', `a${i}`);
      push('b', `b${i}`);
    }
    push('a', 'last');
    for (let i = 0; i < 3; i++) read();
    expect(received).toEqual(['a0', 'last', 'b1000']);
  });

  it('drops a client that stops reading, and not one that reads slowly', () => {
    const [stalled, slow] = [slowClient(), slowClient()];
    for (const key of 'abcd')
      for (const client of [stalled, slow]) client.push(key, key);
    for (let i = 0; i < 3; i++) {
      jest.advanceTimersByTime(20_000);
      slow.read();
    }
    expect([stalled.output.destroyed, slow.output.destroyed]).toEqual([
      true,
      false,
    ]);
  });

  it('keeps an idle connection alive', () => {
    const { received } = slowClient();
    jest.advanceTimersByTime(15_000);
    expect(received).toEqual([':\n\n']);
  });
});
