import { Manifest, readManifests, repoPath } from 'sandbox';
import { expect } from '../harness';
import { test } from './widgets';

test('the shipped roles have no wildcard on core resources, and grant Secrets only by RoleBinding', () => {
  type Role = Manifest & {
    rules?: Record<string, string[]>[];
    roleRef?: { name: string };
  };
  const manifests: Role[] = readManifests(repoPath('examples/rbac'));
  const rules = manifests.flatMap(({ metadata, rules: own = [] }) =>
    own.map(rule => ({ metadata, rule })),
  );
  const core = rules.filter(({ rule }) =>
    rule.apiGroups.some(group => ['', '*'].includes(group)),
  );

  expect(
    core.filter(({ rule }) => Object.values(rule).flat().includes('*')),
  ).toEqual([]);
  expect(
    core.filter(
      ({ rule }) =>
        rule.verbs.includes('impersonate') && !rule.resourceNames?.length,
    ),
  ).toEqual([]);
  // A label would aggregate it into the main role.
  expect(
    core
      .filter(({ rule }) => rule.resources.includes('secrets'))
      .map(({ metadata }) => metadata),
  ).toEqual([{ name: 'crossplane-portal:secrets' }]);
  expect(
    new Set(
      manifests
        .filter(({ roleRef }) => roleRef?.name === 'crossplane-portal:secrets')
        .map(({ kind }) => kind),
    ),
  ).toEqual(new Set(['RoleBinding']));
});
