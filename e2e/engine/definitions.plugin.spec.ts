import { CRD, refTo, XRD } from 'sandbox';
import { controllerOf, eventually, expect, test, verdicts } from './objects';
import { unique } from '../harness';

function definition(openAPIV3Schema) {
  const group = `${unique('engine')}.example.org`;
  return {
    ...XRD,
    metadata: {
      name: `gadgets.${group}`,
      labels: { own: 'label' },
      annotations: { own: 'annotation' },
    },
    spec: {
      group,
      scope: 'Cluster',
      names: { kind: 'Gadget', plural: 'gadgets', categories: ['gear'] },
      metadata: {
        labels: { passed: 'label' },
        annotations: { passed: 'annotation' },
      },
      versions: [
        {
          name: 'v1',
          served: true,
          referenceable: true,
          schema: openAPIV3Schema && { openAPIV3Schema },
        },
      ],
    },
  };
}

test('a CRD keeps only part of the schema of its XRD', async ({
  objects,
  cluster,
  scratch,
}) => {
  const size = { type: 'integer', title: 'Size', default: 1 };
  const created = await scratch.create(
    definition({
      type: 'object',
      title: 'Dropped',
      description: 'Kept',
      properties: {
        extra: { type: 'string' },
        metadata: {
          type: 'object',
          properties: {
            name: { type: 'string', maxLength: 20, pattern: '^a' },
          },
        },
        spec: {
          type: 'object',
          minProperties: 1,
          required: ['size'],
          properties: { size: { ...size, Minimum: 1, 'x-ui-order': 1 } },
        },
        status: {
          type: 'object',
          'x-kubernetes-preserve-unknown-fields': true,
        },
      },
    }),
  );
  const xrd = await objects.until(
    created,
    'Established',
    'True WatchingCompositeResource',
  );
  const type = { apiVersion: `${xrd.spec.group}/v1`, kind: 'Gadget' };
  expect(xrd.metadata.finalizers).toEqual([
    'defined.apiextensions.crossplane.io',
  ]);
  expect(xrd.status.controllers.compositeResourceType).toEqual(type);

  const crd = await cluster.get(refTo(CRD, xrd.metadata.name));
  expect(crd.metadata.labels).toEqual({ own: 'label', passed: 'label' });
  expect(crd.metadata.annotations).toEqual({ passed: 'annotation' });
  expect(crd.metadata.ownerReferences).toEqual([
    { ...controllerOf(xrd), apiVersion: 'apiextensions.crossplane.io/v1' },
  ]);
  expect(crd.spec).toMatchObject({
    scope: 'Cluster',
    names: { categories: ['gear', 'composite'] },
  });
  const [{ schema, additionalPrinterColumns }] = crd.spec.versions;
  expect(additionalPrinterColumns.map(column => column.name)).toEqual([
    'SYNCED',
    'READY',
    'COMPOSITION',
    'COMPOSITIONREVISION',
    'AGE',
  ]);
  expect(schema.openAPIV3Schema).toEqual({
    type: 'object',
    description: 'Kept',
    required: ['spec'],
    properties: {
      apiVersion: { type: 'string' },
      kind: { type: 'string' },
      metadata: {
        type: 'object',
        properties: { name: { type: 'string', maxLength: 20 } },
      },
      spec: {
        type: 'object',
        required: ['size'],
        properties: {
          size: { ...size, minimum: 1 },
          crossplane: expect.any(Object),
        },
      },
      status: {
        type: 'object',
        properties: { conditions: expect.any(Object) },
      },
    },
  });

  const xr = await scratch.create({
    ...type,
    metadata: { name: 'one' },
    spec: {},
  });
  await cluster.delete(xrd);
  await objects.gone(xr, crd, xrd);
});

test('a deleted XRD waits for its namespaced resources, and does not delete them', async ({
  objects,
  cluster,
  scratch,
}) => {
  const { name, type } = await scratch.offer();
  const xrd = await cluster.get(refTo(XRD, name));
  const xr = await scratch.create({
    ...refTo(type, 'one', 'team-a'),
    spec: {},
  });
  await objects.ready(xr);

  await cluster.delete(xrd);
  await eventually(() => objects.events(xrd)).toContain(
    'Normal TerminateComposite: waiting for defined composite resources to be deleted',
  );
  expect(verdicts(await cluster.get(xrd))).toMatchObject({
    Established: 'False TerminatingCompositeResource',
  });
  expect((await cluster.get(xr)).metadata.deletionTimestamp).toBeUndefined();

  await cluster.delete(xr);
  await objects.gone(xr, xrd);
});

for (const [flaw, schema, event] of [
  [
    'no schema',
    undefined,
    /^Warning RenderCRD: cannot render composite resource CustomResourceDefinition: .*validation cannot be nil/,
  ],
  [
    'an invalid schema',
    {
      type: 'object',
      properties: {
        spec: { type: 'object', properties: { size: { type: 'huge' } } },
      },
    },
    /^Warning EstablishComposite: cannot apply rendered composite resource CustomResourceDefinition: .*"huge"/,
  ],
] as const) {
  test(`an XRD with ${flaw} has no conditions, only an event`, async ({
    objects,
    cluster,
    scratch,
  }) => {
    const xrd = await scratch.create(definition(schema));

    await eventually(() => objects.events(xrd)).toContainEqual(
      expect.stringMatching(event),
    );
    expect(verdicts(await cluster.get(xrd))).toEqual({});
  });
}

test('an XRD with claims is offered, and its type is recorded', async ({
  cluster,
}) => {
  const xrd = await cluster.get(refTo(XRD, 'xapikeys.security.example.org'));

  expect(verdicts(xrd)).toEqual({
    Established: 'True WatchingCompositeResource',
    Offered: 'True WatchingCompositeResourceClaim',
  });
  expect([...xrd.metadata.finalizers].sort()).toEqual([
    'defined.apiextensions.crossplane.io',
    'offered.apiextensions.crossplane.io',
  ]);
  expect(xrd.status.controllers.compositeResourceClaimType).toEqual({
    apiVersion: 'security.example.org/v1alpha1',
    kind: 'ApiKey',
  });
});
