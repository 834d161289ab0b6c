import {
  apiEntityV1alpha1Validator,
  FieldFormatEntityPolicy,
  resourceEntityV1alpha1Validator,
  stringifyEntityRef,
} from '@backstage/catalog-model';
import { sampleOffering, sampleResource } from '../__fixtures__/samples';
import { sampleConfig } from '../config/__fixtures__/sampleConfig';
import { offeringEntityRef, providerName } from './names';
import { renderEntity } from './renderEntity';

const source = { kind: 'Resource', resource: sampleResource('db') };

it('keeps the names that users and the catalog have stored', () => {
  expect(providerName('local')).toBe('crossplane-portal:local');
  expect(
    offeringEntityRef('API', { cluster: 'local', offering: 'dbs.example.org' }),
  ).toBe('api:default/dbs.example.org-44eeb5e58b94');
});

it('makes valid entities of the longest names', async () => {
  const name = `${'a'.repeat(49)}.${'b'.repeat(203)}`;
  const resource = sampleResource(name, {
    offering: name,
    namespace: 'n'.repeat(63),
  });
  const entity = await renderEntity(
    { kind: 'Resource', resource },
    sampleConfig(),
    [],
  );
  const api = await renderEntity(
    { kind: 'API', offering: sampleOffering({ name }) },
    sampleConfig(),
    [],
  );
  expect(stringifyEntityRef(entity)).toBe(resource.entityRef);
  expect(
    await resourceEntityV1alpha1Validator.check(
      await new FieldFormatEntityPolicy().enforce(entity),
    ),
  ).toBe(true);
  expect(
    await apiEntityV1alpha1Validator.check(
      await new FieldFormatEntityPolicy().enforce(api),
    ),
  ).toBe(true);
});

it('does not point at a parent that config leaves out', async () => {
  const parent = sampleResource('app', { offering: 'apps.example.org' });
  const nested = {
    kind: 'Resource',
    resource: sampleResource('db', { parent }),
  };
  expect(
    (await renderEntity(nested, sampleConfig(), [])).spec.dependencyOf,
  ).toEqual([parent.entityRef]);
  expect(
    (
      await renderEntity(
        nested,
        sampleConfig({ offerings: ['dbs.example.org'] }),
        [],
      )
    ).spec.dependencyOf,
  ).toBeUndefined();
});

it('lets transformers reshape or drop an entity, but not rename it', async () => {
  const retype = entity => ({
    ...entity,
    spec: { ...entity.spec, type: `${entity.spec.type}!` },
  });
  const rename = entity => ({ ...entity, metadata: { name: 'other' } });
  expect(
    (await renderEntity(source, sampleConfig(), [retype, retype])).spec.type,
  ).toBe('db!!');
  expect(
    await renderEntity(source, sampleConfig(), [() => undefined, retype]),
  ).toBeUndefined();
  await expect(renderEntity(source, sampleConfig(), [rename])).rejects.toThrow(
    'renamed it to resource:default/other',
  );
});
