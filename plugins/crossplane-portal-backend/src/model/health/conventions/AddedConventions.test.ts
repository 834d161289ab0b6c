import { verdictOf } from '../verdict';
import { AddedConventions } from './AddedConventions';

const queue = {
  apiVersion: 'messaging.example.org/v2',
  kind: 'Queue',
  role: 'other',
  conditions: [],
  json: { status: { state: 'Rejected' } },
};

function verdictWith(judge, subject = queue) {
  const conventions = new AddedConventions();
  conventions.add({ group: 'messaging.example.org', kind: 'Queue', judge });
  return verdictOf(
    subject,
    conventions.combined(() => {}),
  );
}

const rejected = ({ kind, status }) => ({
  state: 'error',
  message: `${kind} ${status.state}`,
});

it('asks an added convention first, for any version of its kind', () => {
  expect(verdictOf(queue).state).toBe('ready');
  expect(verdictWith(rejected)).toMatchObject({
    state: 'error',
    failing: true,
    message: 'Queue Rejected',
  });
});

it('leaves other kinds, and objects that it passes on, to the built-in conventions', () => {
  expect(
    verdictWith(rejected, { ...queue, apiVersion: 'other.org/v1' }).state,
  ).toBe('ready');
  const stalled = {
    ...queue,
    conditions: [{ type: 'Stalled', status: 'True', message: 'No broker' }],
  };
  expect(verdictWith(() => undefined, stalled).message).toBe('No broker');
});

it('judges an object that provider-kubernetes wraps', () => {
  const manifest = {
    apiVersion: queue.apiVersion,
    kind: 'Queue',
    ...queue.json,
  };
  const wrapper = {
    apiVersion: 'kubernetes.m.crossplane.io/v1alpha1',
    kind: 'Object',
    role: 'managed',
    conditions: [{ type: 'Ready', status: 'True' }],
    json: {
      spec: { forProvider: { manifest } },
      status: { atProvider: { manifest } },
    },
  };
  expect(verdictWith(rejected, wrapper)).toMatchObject({
    state: 'error',
    wrapped: { kind: 'Queue', state: 'error' },
  });
});

it('still sees that an object is being deleted', () => {
  const json = { metadata: { deletionTimestamp: '2030-01-01T00:00:00Z' } };
  expect(
    verdictWith(() => ({ state: 'ready' }), { ...queue, json }).state,
  ).toBe('deleting');
});

it.each([
  ['throws', ({ spec }) => spec.size, /failed: Cannot read properties/],
  [
    'names another state',
    () => ({ state: 'paused' }),
    /failed: its answer has no state/,
  ],
  [
    'is asynchronous',
    async () => ({ state: 'ready' }),
    /failed: its answer has no state/,
  ],
])('reports an error where a convention %s', (_, judge, message) => {
  expect(verdictWith(judge)).toMatchObject({
    state: 'error',
    message: expect.stringMatching(message),
  });
});

it('refuses a second convention for a kind, and a group with a version', () => {
  const conventions = new AddedConventions();
  conventions.add({ group: '', kind: 'Service', judge: rejected });
  expect(() =>
    conventions.add({ group: '', kind: 'Service', judge: rejected }),
  ).toThrow('Two health conventions were added for Service');
  expect(() =>
    conventions.add({ group: 'apps/v1', kind: 'Deployment', judge: rejected }),
  ).toThrow('without a version');
});

it('reports the first failure of a kind, with where it happened but not what it says', () => {
  const conventions = new AddedConventions();
  conventions.add({
    group: 'messaging.example.org',
    kind: 'Queue',
    judge: function faulty() {
      throw new Error('hunter2\n  at hunter2');
    },
  });
  const reports = [];
  const combined = conventions.combined(failure => reports.push(failure));
  combined(queue);
  combined(queue);
  expect(reports).toEqual([
    expect.stringMatching(/Queue.messaging.example.org failed\n +at .*faulty/),
  ]);
  expect(reports[0]).not.toContain('hunter2');
});

it.each([
  ['ReconcileError', 'error'],
  ['ReconcilePaused', 'paused'],
])("does not hide a managed resource's %s", (reason, state) => {
  const managed = {
    ...queue,
    role: 'managed',
    conditions: [{ type: 'Synced', status: 'False', reason }],
  };
  expect(verdictWith(() => ({ state: 'ready' }), managed).state).toBe(state);
});
