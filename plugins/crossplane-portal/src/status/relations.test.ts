import { declaredDependents, declaredResources } from './relations';

it("reads a component's own dependsOn as the catalog does", () => {
  const dependsOn = [
    'Resource:Orders-1',
    'resource:default/files-2',
    'component:billing',
    'no-kind',
  ];
  const inNamespace = namespace =>
    declaredResources({ metadata: { namespace }, spec: { dependsOn } });
  expect(inNamespace('default')).toEqual([
    'resource:default/orders-1',
    'resource:default/files-2',
  ]);
  expect(inNamespace('shop')).toEqual(['resource:default/files-2']);
});

it('tells what names a resource from what the resource names', () => {
  const [named, naming] = ['component:default/a', 'component:default/b'];
  expect(
    declaredDependents({
      metadata: {},
      spec: { dependencyOf: [named] },
      relations: [
        { type: 'dependencyOf', targetRef: named },
        { type: 'dependencyOf', targetRef: naming },
        { type: 'ownedBy', targetRef: 'group:default/a' },
      ],
    }),
  ).toEqual([naming]);
});
