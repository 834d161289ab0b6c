import { EventEmitter } from 'node:events';
import { Writable } from 'node:stream';
import { EventQueue } from './EventQueue';
import { subscribe } from './subscription';

const row = health => ({
  type: 'resource',
  key: 'c/o/n/db',
  owners: [],
  summary: { cluster: 'c', offering: 'o', namespace: 'n', name: 'db', health },
});

it('tells a client that is behind the state that it last heard of', () => {
  const received = [];
  let read;
  const output = new Writable({
    highWaterMark: 1,
    write(chunk, _, done) {
      const { previous, health } = JSON.parse(String(chunk).split('data: ')[1]);
      received.push([previous?.health, health]);
      read = done;
    },
  });
  const listing = { events: new EventEmitter() };
  subscribe(
    { index: { clusters: [], events: new EventEmitter() }, listing },
    { can: () => true },
    { snapshot: false, previous: true },
    new EventQueue(output),
  );

  const states = ['provisioning', 'ready', 'failing', 'paused'].map(row);
  states.forEach((next, i) => listing.events.emit('row', states[i - 1], next));
  read();
  output.destroy();
  expect(received).toEqual([
    [undefined, 'provisioning'],
    ['provisioning', 'paused'],
  ]);
});
