import { splitReference } from './packages';

describe('splitReference', () => {
  it.each([
    ['registry.invalid:5000/org/name:v1.2', 'v1.2'],
    ['registry.invalid:5000/org/name:v1.2@sha256:abc', 'v1.2'],
    ['registry.invalid:5000/org/name@sha256:abc', 'sha256:abc'],
    ['registry.invalid:5000/org/name', undefined],
  ])('reads %s', (reference, version) => {
    expect(splitReference(reference)).toEqual({
      source: 'registry.invalid:5000/org/name',
      version,
    });
  });
});
