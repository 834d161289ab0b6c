import { fieldLabel } from './fieldLabel';

const t = (key, values) => [key, ...Object.values(values ?? {})].join(':');
const schema = {
  type: 'object',
  properties: {
    network: {
      type: 'object',
      title: 'Networking',
      properties: { vpcId: { type: 'string' } },
    },
    tags: { type: 'object', additionalProperties: { type: 'string' } },
    users: {
      type: 'array',
      items: { properties: { pw: { type: 'string', title: 'Password' } } },
    },
  },
};

it.each([
  [['spec', 'network', 'vpcId'], 'Networking › VPC ID'],
  [['spec', 'tags', 'costCentre'], 'Tags › costCentre'],
  [['spec', 'users', 0, 'pw'], 'Users › 1 › Password'],
  [['spec', 'crossplane', 'compositionRef', 'name'], 'form.composition'],
  [['spec', 'compositionUpdatePolicy'], 'Composition update policy'],
  [
    ['metadata', 'annotations', 'crossplane-portal.io/expires-at'],
    'form.expiresAt',
  ],
  [
    ['metadata', 'annotations', 'constructor'],
    'changes.diff.annotation:constructor',
  ],
  [['metadata', 'finalizers'], 'metadata.finalizers'],
])('calls %j "%s"', (path, label) => {
  expect(fieldLabel(path, schema, t)).toBe(label);
});

it('goes by the keys once the offering is gone', () => {
  expect(fieldLabel(['spec', 'nodeTags', 'a.io/b'], undefined, t)).toBe(
    'Node tags › a.io/b',
  );
});
