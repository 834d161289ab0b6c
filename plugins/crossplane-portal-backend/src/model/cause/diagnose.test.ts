import { REDACTED } from '@crossplane-portal/plugin-crossplane-portal-common';
import { scrubberOf } from '../redaction';
import {
  condition,
  CREATED,
  CREATING,
  node,
  READY,
  SYNCED,
  unsynced,
} from '../testTrees';
import type { Tree } from '../tree';
import { diagnose } from './diagnose';

const after = (minutes: number) => ({
  now: Date.parse(CREATED) + minutes * 60_000,
  blockers: [],
});
const causeOf = (tree: Tree, minutes = 1) =>
  diagnose(tree, after(minutes))?.cause;
const stack = (...children: Tree[]) =>
  node('composite', { conditions: [CREATING, SYNCED] }, ...children);
const childSays = (message: string, name = 'db') =>
  stack(node('managed', { name, conditions: [unsynced(message)] }));
const xrSays = (message: string) =>
  node('composite', { conditions: [unsynced(message)] });

it('has no cause when all is well', () => {
  expect(
    causeOf(node('composite', { conditions: [READY, SYNCED] })),
  ).toBeUndefined();
});

it('names the deepest object at fault', () => {
  const tree = node(
    'composite',
    { conditions: [unsynced('one')] },
    node('managed', { conditions: [unsynced('two')] }),
    childSays('three', 'deep'),
  );
  expect(causeOf(tree)?.message).toBe(
    'Instance deep reports an error: “three”; the platform team must look into it.',
  );
});

it.each([
  [
    'no-composition',
    'cannot fetch Composition: cannot get Composition: Composition.apiextensions.crossplane.io "gold" not found',
  ],
  [
    'missing-function',
    'cannot compose resources: cannot run Composition pipeline step "a": cannot get gRPC client connection for Function "f": cannot find an active FunctionRevision (a FunctionRevision with spec.desiredState: Active)',
  ],
  [
    'missing-function',
    'selected CompositionRevision r does not have a valid function pipeline: function "f" (active revision "f-1") is missing required capabilities: composition',
  ],
  [
    'failing-function',
    'cannot compose resources: cannot run Composition pipeline step "a": cannot run Function "f": rpc error: code = DeadlineExceeded',
  ],
  [
    'inactive-definition',
    'cannot compose resources: cannot generate a name for composed resource "a": no matches for kind "Cache" in group "aws.m.upbound.io"',
  ],
  ['invalid-child', 'Unsynced resources: a'],
  [
    'invalid-child',
    'cannot compose resources: cannot apply composed resource "a": failed to create typed patch object: .spec.sise: field not declared in schema',
  ],
  [
    'refused-child',
    'cannot compose resources: cannot apply composed resource "a": jobs.batch "a" is forbidden: exceeded quota',
  ],
  [
    'crossplane-error',
    'cannot publish connection details: namespaces "x" not found',
  ],
])('reads an XR’s error as %s', (code, message) => {
  expect(causeOf(xrSays(message))).toMatchObject({
    code,
    actor: 'platform',
    detail: message,
  });
});

it.each([
  [
    'child-error',
    'requester',
    'create failed: InvalidParameterValue: Invalid storage size',
  ],
  ['child-error', 'requester', 'create failed: BucketAlreadyExists'],
  [
    'child-error',
    'platform',
    'create failed: InvalidRequest: The security token is expired',
  ],
  [
    'missing-provider-config',
    'platform',
    'connect failed: cannot get referenced ProviderConfig: ProviderConfig.aws.upbound.io "default" not found',
  ],
  [
    'refused-replacement',
    'requester',
    'update failed: refuse to update the external resource because the following update requires replacing it: cannot change the value of the argument "engine" from "a" to "b"',
  ],
  [
    'refused-replacement',
    'requester',
    'update failed: diff contains fields that require resource replacement: name',
  ],
])('reads a child’s error as %s, for the %s', (code, actor, message) => {
  expect(causeOf(childSays(message))).toMatchObject({
    code,
    actor,
    object: { name: 'db' },
  });
});

it('ignores the event of a child that is no longer invalid', () => {
  const tree = xrSays('Unsynced resources: b');
  const events = ['a', 'b'].map(child => ({
    uid: child,
    object: tree.ref,
    type: 'Warning' as const,
    reason: 'ComposeResources',
    message: `cannot apply composed resource "${child}": ${child} is invalid`,
    count: 1,
    lastSeen: CREATED,
  }));
  expect(diagnose(tree, { ...after(1), events })?.cause.message).toContain(
    '“b is invalid”',
  );
});

it('warns of an open circuit breaker, unless there is an error', () => {
  const conditions = [
    READY,
    SYNCED,
    condition(
      'Responsive',
      'False',
      'WatchCircuitOpen',
      'Too many watch events from Job/a',
    ),
  ];
  expect(causeOf(node('composite', { conditions }))).toMatchObject({
    code: 'open-circuit',
    detail: 'Too many watch events from Job/a',
  });
  expect(
    causeOf(node('composite', { conditions }, childSays('no')))?.code,
  ).toBe('child-error');
});

it('tells a silent provider from a slow one', () => {
  const tree = stack(
    node('managed', { name: 'slow', conditions: [CREATING, SYNCED] }),
    node('managed', { name: 'silent' }),
  );
  expect(causeOf(tree, 1)?.code).toBe('waiting');
  expect(
    diagnose(tree, { ...after(6), standing: 'silent' })?.cause,
  ).toMatchObject({ code: 'no-controller', object: { name: 'silent' } });
});

describe('a deletion', () => {
  const metadata = {
    deletionTimestamp: CREATED,
    finalizers: ['finalizer.managedresource.crossplane.io'],
  };
  const over = (child: Parameters<typeof node>[1]) =>
    node('composite', { metadata }, node('managed', child));

  it('needs nobody while it goes well', () => {
    expect(causeOf(over({ metadata }))).toMatchObject({
      code: 'deleting',
      actor: 'nobody',
    });
  });

  it('needs the platform team only once an error has lasted', () => {
    const tree = over({
      metadata,
      conditions: [unsynced('delete failed: cannot drop role')],
    });
    expect(causeOf(tree, 1)).toMatchObject({
      code: 'deletion-held',
      actor: 'nobody',
      detail: 'delete failed: cannot drop role',
    });
    expect(causeOf(tree, 6)?.actor).toBe('platform');
  });

  it('is held up by a paused child', () => {
    const tree = over({
      metadata: {
        ...metadata,
        annotations: { 'crossplane.io/paused': 'true' },
      },
    });
    expect(causeOf(tree)?.message).toBe(
      'The deletion is held up, since Instance managed is paused; the platform team must resume it.',
    );
  });
});

it('keeps both ends of a long message on one line, and no part of a password', () => {
  const password = `secret-${'p'.repeat(40)}`;
  const tree = childSays(
    `create failed:\n${'a'.repeat(70)}${password}${'b'.repeat(900)} the root`,
  );
  const { message = '' } =
    diagnose(tree, after(1), scrubberOf([password]))?.cause ?? {};
  expect(message).toMatch(/“create failed: a+.* … b+ the root”/);
  expect(message).not.toContain('secret-');
  expect(message.length).toBeLessThan(400);
});

it('gives the same key to the same trouble only', () => {
  const keyOf = (message: string, name: string) =>
    diagnose(childSays(message, name), after(1))?.key;
  const denied = (name: string, id: string) =>
    keyOf(
      `create failed: ${name}: access denied for "${name}", request id ${id}`,
      name,
    );
  expect(denied('orders', '4f2a-11')).toBe(denied('billing', '9c3b-72'));
  expect(denied('orders', '4f2a-11')).not.toBe(
    keyOf('create failed: quota exceeded', 'orders'),
  );
  const missing = (config: string) =>
    keyOf(`ProviderConfig "${config}" not found`, 'orders');
  expect(missing('a')).not.toBe(missing('b'));
});

it('gives the parts of its sentence as params, without passwords', () => {
  const password = 'correct-horse';
  const tree = xrSays(
    `cannot run Composition pipeline step "${password}-step": cannot use ${password}`,
  );
  const cause = diagnose(tree, after(1), scrubberOf([password]))?.cause;
  expect(cause?.params).toEqual({
    kind: tree.ref.kind,
    name: tree.ref.name,
    step: `${REDACTED}-step`,
    quote: `cannot use ${REDACTED}`,
  });
});
