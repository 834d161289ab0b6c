import { readPostedXrd } from './postedXrd';

const XRD = `
apiVersion: apiextensions.crossplane.io/v2
kind: CompositeResourceDefinition
metadata:
  name: caches.example.org
  annotations: { crossplane-portal.io/draft: 'true' }
spec:
  scope: Namespaced
  group: example.org
  names: { kind: Cache, plural: caches }
  versions:
    - name: v1
      served: true
      schema:
        openAPIV3Schema: { type: object }
`;

describe('readPostedXrd', () => {
  it.each([
    ['v2', 'Namespaced'],
    ['v1', 'LegacyCluster'],
  ])('fills in the scope as the API of %s does', (version, scope) => {
    const text = XRD.replace('/v2', `/${version}`).replace(' Namespaced', '');
    expect(readPostedXrd(text).xrd.summary.scope).toBe(scope);
  });

  it('takes a key that it does not know', () => {
    const text = XRD.replace('spec:', 'spec:\n  conversion: {}');
    expect(readPostedXrd(text).xrd.summary.draft).toBe(true);
  });

  it.each([
    ['Namespaced', 'namespaced', 'It must be Namespaced or Cluster.'],
    ['Namespaced', 'LegacyCluster', 'It must be Namespaced or Cluster.'],
    ['/v2', '/V2', 'It must be apiextensions.crossplane.io/v2 or'],
    ['annotations:', 'annotation:', 'Did you mean "annotations"?'],
    ['scope:', 'Scope:', 'Did you mean "scope"?'],
    [' schema:', ' shema:', 'Did you mean "schema"?'],
    ['openAPIV3', 'openApiV3', 'Did you mean "openAPIV3Schema"?'],
  ])('refuses %s written as %s', (right, wrong, message) => {
    expect(() => readPostedXrd(XRD.replace(right, wrong))).toThrow(message);
  });
});
