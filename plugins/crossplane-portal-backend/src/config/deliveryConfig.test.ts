import { ConfigReader } from '@backstage/config';
import { kubeObject } from '../model/kubeObject';
import { routeOf } from '../model/route';
import { readConfig } from './readConfig';

const repository = 'https://github.com/acme/infra';

function clusterOf(settings) {
  const clusters = [{ name: 'prod', ...settings }];
  return readConfig(new ConfigReader({ crossplanePortal: { clusters } }))
    .clusters[0];
}

function route(
  delivery,
  { metadata = {}, namespace = 'team-a', offering = 'dbs.example.org' } = {},
) {
  return routeOf(
    clusterOf({ inCluster: true, delivery }).delivery,
    { offering, namespace },
    kubeObject({
      apiVersion: 'example.org/v1',
      kind: 'Db',
      metadata: { name: 'orders', namespace, ...metadata },
    }),
  );
}

it('takes the first override that matches, over what the cluster says', () => {
  const delivery = {
    mode: 'pull-request',
    repository: `${repository}.git`,
    overrides: [
      { namespaces: ['dev'], offerings: ['dbs.example.org'], mode: 'direct' },
      { namespaces: ['dev'], branch: 'dev' },
    ],
  };
  expect(route(undefined)).toEqual({ type: 'direct' });
  expect(route(delivery).target).toMatchObject({ repository, branch: 'main' });
  expect(route(delivery, { namespace: 'dev' })).toEqual({ type: 'direct' });
  expect(
    route(delivery, { namespace: 'dev', offering: 'x.example.org' }).target,
  ).toMatchObject({ repository, branch: 'dev' });
});

it.each([
  [{ mode: 'pull-request' }, 'delivery.repository: Required with'],
  [{ repository }, 'delivery.mode'],
  [
    {
      mode: 'direct',
      overrides: [{ namespaces: ['a'], mode: 'pull-request' }],
    },
    'overrides[0].repository',
  ],
  [
    { mode: 'direct', overrides: [{ mode: 'direct' }] },
    'Set offerings, namespaces or both',
  ],
  [
    { mode: 'direct', repository: 'https://me:token@github.com/a/b' },
    'without credentials',
  ],
  [
    { mode: 'direct', path: '../{name}.yaml' },
    'delivery.path: Use a relative path',
  ],
  [{ mode: 'direct', branchPrefix: 'a b/' }, 'start of a branch name'],
  [{ mode: 'direct', branchPrefix: 'a.lock/' }, 'start of a branch name'],
  [{ mode: 'direct', commitMessage: 'fix: {ticket}' }, 'The placeholders are'],
  [{ mode: 'direct', commitMessage: '\n{title}' }, 'must not be empty'],
  [
    { mode: 'direct', signOff: { name: 'A\nB', email: 'a@example.org' } },
    'on one line',
  ],
  [{ mode: 'direct', signOff: { name: 'A', email: 'a' } }, 'an email address'],
])('refuses the config %j', (delivery, message) => {
  expect(() => route(delivery)).toThrow(message);
});

const tracking = id => ({
  annotations: { 'argocd.argoproj.io/tracking-id': id },
});
const instance = { labels: { 'app.kubernetes.io/instance': 'shop' } };
const flux = { labels: { 'kustomize.toolkit.fluxcd.io/name': 'shop' } };

it.each([
  [tracking('shop:example.org/Db:team-a/orders'), 'Argo CD application shop'],
  [
    { ...tracking('shop:example.org/Db:argocd/orders'), namespace: undefined },
    'Argo CD application shop',
  ],
  [
    { labels: { 'argocd.argoproj.io/instance': 'shop' } },
    'Argo CD application shop',
  ],
  [
    { ...instance, managedFields: [{ manager: 'argocd-controller' }] },
    'Argo CD application shop',
  ],
  [flux, 'Flux Kustomization shop'],
])('never writes directly to %j', (metadata, title) => {
  expect(route(undefined, { metadata })).toEqual({
    type: 'read-only',
    reason: expect.objectContaining({
      message: expect.stringContaining(title),
    }),
  });
  expect(
    route({ mode: 'direct', repository }, { metadata }).target?.repository,
  ).toBe(repository);
});

it('knows Argo CD by the label that the config names', () => {
  const metadata = { labels: { 'example.org/app': 'shop' } };
  expect(
    route({ mode: 'direct', argoCdLabel: 'example.org/app' }, { metadata })
      .reason.message,
  ).toContain('Argo CD application shop');
  expect(route({ mode: 'direct' }, { metadata })).toEqual({ type: 'direct' });
});

const helm = { labels: { 'app.kubernetes.io/managed-by': 'Helm' } };

it.each([
  { ...instance, managedFields: [{ manager: 'helm' }] },
  helm,
  tracking('shop:example.org/DbClaim:team-a/orders'),
  tracking('shop:example.org/Db:team-b/orders'),
  {
    ...flux,
    annotations: { 'kustomize.toolkit.fluxcd.io/reconcile': 'disabled' },
  },
])('sees no agent in %j', metadata => {
  expect(route({ mode: 'direct', repository }, { metadata })).toEqual({
    type: 'direct',
  });
});

it.each([
  [{ labels: { 'helm.toolkit.fluxcd.io/name': 'shop' } }, /chart/],
  [
    { ...helm, annotations: { 'meta.helm.sh/release-name': 'shop' } },
    /Helm release shop.*chart/,
  ],
  [
    {
      ...flux,
      annotations: { 'kustomize.toolkit.fluxcd.io/ssa': 'IfNotPresent' },
    },
    /no changes/,
  ],
])('says why Git is no way to change %j either', (metadata, reason) => {
  expect(route({ mode: 'pull-request', repository }, { metadata })).toEqual({
    type: 'read-only',
    reason: expect.objectContaining({ message: expect.stringMatching(reason) }),
  });
});
