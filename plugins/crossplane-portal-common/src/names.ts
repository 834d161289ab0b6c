/** @public */
export const PLUGIN_ID = 'crossplane-portal';

/**
 * The annotations that the portal reads and writes in a cluster and in the
 * catalog. Users store these, so none may ever change.
 *
 * @public
 */
export const annotations = {
  title: 'crossplane-portal.io/title',
  description: 'crossplane-portal.io/description',
  icon: 'crossplane-portal.io/icon',
  category: 'crossplane-portal.io/category',
  docsUrl: 'crossplane-portal.io/docs-url',
  guide: 'crossplane-portal.io/guide',
  hidden: 'crossplane-portal.io/hidden',
  template: 'crossplane-portal.io/template',
  connectionKeys: 'crossplane-portal.io/connection-keys',
  plainKeys: 'crossplane-portal.io/plain-keys',
  connectionSecrets: 'crossplane-portal.io/connection-secrets',
  waitLimit: 'crossplane-portal.io/wait-limit',
  gracePeriod: 'crossplane-portal.io/grace-period',
  monthlyCost: 'crossplane-portal.io/monthly-cost',
  presets: 'crossplane-portal.io/presets',
  actions: 'crossplane-portal.io/actions',
  draft: 'crossplane-portal.io/draft',
  audience: 'crossplane-portal.io/audience',
  owner: 'crossplane-portal.io/owner',
  contact: 'crossplane-portal.io/contact',

  /** On a namespace. */
  environment: 'crossplane-portal.io/environment',

  components: 'crossplane-portal.io/components',
  system: 'crossplane-portal.io/system',
  expiresAt: 'crossplane-portal.io/expires-at',
  onExpiry: 'crossplane-portal.io/on-expiry',
  requestId: 'crossplane-portal.io/request-id',
  requestedBy: 'crossplane-portal.io/requested-by',

  /** On a composed object: the Composition's name for the part whose deletion takes this one's cloud resource along. */
  deletedWith: 'crossplane-portal.io/deleted-with',

  /** On a catalog entity: the key of its resource. */
  resource: 'crossplane-portal.io/resource',
  /** On a catalog entity: `cluster/offering`. */
  offering: 'crossplane-portal.io/offering',
} as const;

/** Marks the Usages that the portal made, and so may remove. It may never change. */
export const PROTECTION_LABEL = 'crossplane-portal.io/protection';

/** The labels of catalog entities. Users filter by these, so none may ever change. @public */
export const entityLabels = {
  cluster: 'crossplane-portal.io/cluster',
  namespace: 'crossplane-portal.io/namespace',
  environment: 'crossplane-portal.io/environment',
  health: 'crossplane-portal.io/health',
  ready: 'crossplane-portal.io/ready',
  synced: 'crossplane-portal.io/synced',
  stale: 'crossplane-portal.io/stale',
} as const;

/** What templates call our form fields and actions. None may ever change. */
export const templateNames = {
  requestField: 'CrossplaneResourceForm',
  pickerField: 'CrossplaneResourcePicker',
  create: 'crossplane-portal:resource:create',
  wait: 'crossplane-portal:resource:wait',
  update: 'crossplane-portal:resource:update',
  action: 'crossplane-portal:resource:action',
  delete: 'crossplane-portal:resource:delete',
  manifest: 'crossplane-portal:resource:manifest',
} as const;
