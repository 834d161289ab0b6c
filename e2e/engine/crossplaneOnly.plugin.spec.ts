import { deriveClaimCrd, deriveCompositeCrd, refTo, XRD } from 'sandbox';
import { expect, test } from './objects';
import { unique } from '../harness';

/** A CRD's spec without its descriptions, and with its sets in one order. */
function meaningOf({ spec }) {
  return JSON.parse(JSON.stringify(spec), (key, value) => {
    if (key === 'description' && typeof value === 'string') return undefined;
    return key === 'required' && Array.isArray(value) ? value.sort() : value;
  });
}

test.beforeEach(({ state }) => {
  test.skip(
    state.engine !== 'crossplane',
    'CROSSPLANE_BIN_DIR is not set, so there is no real Crossplane to ask',
  );
});

test('the stand-in derives the CRDs that Crossplane does', async ({
  cluster,
}) => {
  for (const name of [
    'dbinstances.database.example.org',
    'xapikeys.security.example.org',
  ]) {
    const xrd = await cluster.get(refTo(XRD, name));
    const { claimNames } = xrd.spec;
    for (const derived of [
      deriveCompositeCrd(xrd),
      ...(claimNames ? [deriveClaimCrd(xrd, claimNames)] : []),
    ]) {
      const real = await cluster.get(derived);
      // A dry run adds the server's defaults and drops vendor keywords.
      const ours = await cluster.call(derived, {
        method: 'PUT',
        body: { ...derived, metadata: real.metadata },
        query: { dryRun: 'All' },
      });
      expect(meaningOf(ours)).toEqual(meaningOf(real));
    }
  }
});

test('Operations are reconciled', async ({ objects, scratch }) => {
  const operation = await scratch.create({
    apiVersion: 'ops.crossplane.io/v1alpha1',
    kind: 'Operation',
    metadata: { name: unique('engine') },
    spec: {
      mode: 'Pipeline',
      pipeline: [
        { step: 'one', functionRef: { name: 'function-go-templating' } },
      ],
    },
  });
  // This function serves only Compositions.
  await objects.until(operation, 'ValidPipeline', 'False MissingCapabilities');
});
