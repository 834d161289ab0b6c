/** @public */
export const PLUGIN_ID = 'crossplane-portal';

/**
 * The annotations that the portal reads and writes in a cluster and in the
 * catalog. Users store these, so none may ever change. The reference is made from
 * the comments in this file, in which each paragraph starts with where the name goes.
 *
 * @public
 */
export const annotations = {
  /**
   * On an XRD: The offering's name on its card and above its form. Defaults to its kind.
   *
   * On a Composition: What the form calls it where there is a choice. Defaults to its name.
   */
  title: 'crossplane-portal.io/title',
  /**
   * On an XRD: Markdown for the offering's card and form, without HTML, images or headings. Defaults to the `description`
   * of the schema, or else of its `spec`.
   *
   * On a Composition: Shown with it where the form has a choice of Composition.
   */
  description: 'crossplane-portal.io/description',
  /**
   * On an XRD: `application`, `cache`, `cluster`, `compute`, `database`, `key`, `monitoring`, `network`, `queue`,
   * `storage`, or the name of any icon registered in your Backstage app. Without it, the kind suggests one.
   */
  icon: 'crossplane-portal.io/icon',
  /** On an XRD: Any text, such as `Databases`, by which the offerings page can be filtered. */
  category: 'crossplane-portal.io/category',
  /** On an XRD: A link to the offering's documentation: an http or https URL, or a TechDocs path that starts with `/docs/`. */
  docsUrl: 'crossplane-portal.io/docs-url',
  /**
   * On an XRD: Markdown of up to 10,000 characters for the offering's own page, which **About** on its card opens. A
   * longer one is shown as plain text.
   */
  guide: 'crossplane-portal.io/guide',
  /**
   * On an XRD: `'true'` leaves the offering off the offerings page and gives it no template. Its form still opens by link,
   * so this is not access control.
   */
  hidden: 'crossplane-portal.io/hidden',
  /**
   * On an XRD: `'false'` keeps the catalog module from making a template for the offering. See
   * docs/templates.md#generated-templates.
   */
  template: 'crossplane-portal.io/template',
  /**
   * On an XRD: The keys of connection Secrets that are listed and revealed, with commas. Defaults to all. See
   * docs/connection-secrets.md#offer-only-some-keys.
   */
  connectionKeys: 'crossplane-portal.io/connection-keys',
  /**
   * On an XRD: The keys whose values are shown without a reveal, with commas. Defaults to none. See
   * docs/connection-secrets.md#values-that-are-no-secret.
   */
  plainKeys: 'crossplane-portal.io/plain-keys',
  /**
   * On an XRD: The Secrets that an operator writes, each as `Kind.group/secret-name`, with commas. `{name}` stands for the
   * composed object's name. See docs/connection-secrets.md#name-an-operators-secret.
   *
   * On a catalog entity: The names of the resource's connection Secrets, with commas.
   */
  connectionSecrets: 'crossplane-portal.io/connection-secrets',
  /**
   * On an XRD: How long creating, changing or deleting a resource may take, such as `90s` or `1h30m`. Defaults to `1h`, or
   * a nested resource's longer limit. See docs/diagnosis.md#limits.
   */
  waitLimit: 'crossplane-portal.io/wait-limit',
  /**
   * On an XRD: How long a resource that was ready may be unready. Defaults to `1m`, or a nested resource's longer period.
   * See docs/diagnosis.md#limits.
   */
  gracePeriod: 'crossplane-portal.io/grace-period',
  /**
   * On an XRD: CEL over `spec` that gives a resource's price for a month. See docs/cost.md.
   *
   * On a Composition: The price of the resources that use it, in place of their XRD's. See docs/cost.md.
   */
  monthlyCost: 'crossplane-portal.io/monthly-cost',
  /**
   * On an XRD: A YAML list of up to 50 ready-made settings, each with a `name`, a `title`, a `spec` and optionally a
   * `description`. See docs/offerings.md#presets.
   */
  presets: 'crossplane-portal.io/presets',
  /**
   * On an XRD: A YAML list of up to 50 named changes, such as "Add storage", for a resource's page. See
   * docs/offerings.md#actions.
   */
  actions: 'crossplane-portal.io/actions',
  /**
   * On an XRD: `'true'` lets only admins see and request the offering. So does any other text but `'false'`. See
   * docs/offerings.md#publishing.
   */
  draft: 'crossplane-portal.io/draft',
  /**
   * On an XRD: The groups that may request the offering, with commas. Without it, any team may. See
   * docs/offerings.md#publishing.
   */
  audience: 'crossplane-portal.io/audience',
  /**
   * On an XRD: The group that looks after the offering and owns its `API` and `Template` entities. Those default to
   * `crossplanePortal.defaultOwner`.
   */
  owner: 'crossplane-portal.io/owner',
  /** On an XRD: Where to ask about the offering: an email address, or an http or https URL. */
  contact: 'crossplane-portal.io/contact',

  /**
   * On a namespace: Its environment, such as `staging`. Defaults to its cluster's `environment` in config. See
   * docs/offerings.md#environments.
   */
  environment: 'crossplane-portal.io/environment',

  /**
   * On a resource: The catalog components that use it, as names or entity refs, with commas. The form's service sets it.
   * See docs/catalog.md#link-a-resource-to-a-service.
   */
  components: 'crossplane-portal.io/components',
  /** On a resource: The catalog system that it belongs to, as a name or an entity ref. */
  system: 'crossplane-portal.io/system',
  /**
   * On a resource: When it is no longer needed, as an RFC 3339 date or time, such as `2030-01-31`. By itself, this only
   * notifies its owners. See docs/platform.md#expiry.
   */
  expiresAt: 'crossplane-portal.io/expires-at',
  /**
   * On a resource: `delete` has the portal delete it when it expires. Any other value deletes nothing. See
   * docs/history.md#deleting-on-expiry.
   */
  onExpiry: 'crossplane-portal.io/on-expiry',
  /**
   * On a resource: Written by the portal: the `requestId` of the request that created it, by which a repeat is recognized.
   * See docs/http-api.md#writes.
   */
  requestId: 'crossplane-portal.io/request-id',
  /**
   * On a resource: Written by the portal: the user or service that requested it.
   *
   * On a Usage: Written by the portal: who switched deletion protection on.
   */
  requestedBy: 'crossplane-portal.io/requested-by',

  /**
   * On a composed object: The Composition's name for the part whose deletion takes this one's cloud resource along, as a
   * database takes its grants. See docs/diagnosis.md#deleting.
   */
  deletedWith: 'crossplane-portal.io/deleted-with',

  /** On a catalog entity: `cluster/offering/namespace/name` of its resource. The entity's cards read it. */
  resource: 'crossplane-portal.io/resource',
  /** On a catalog entity: `cluster/offering`. `Resource`, `API` and `Template` entities all have it. */
  offering: 'crossplane-portal.io/offering',
} as const;

/** On a Usage: `'true'` marks one that the portal made for deletion protection, and so may remove. This name may never change. */
export const PROTECTION_LABEL = 'crossplane-portal.io/protection';

/** The labels of catalog entities. Users filter by these, so none may ever change. @public */
export const entityLabels = {
  /** On a catalog entity: The name of its cluster. */
  cluster: 'crossplane-portal.io/cluster',
  /** On a catalog entity: The resource's namespace. A cluster-scoped resource has none. */
  namespace: 'crossplane-portal.io/namespace',
  /** On a catalog entity: The resource's environment, if it has one. */
  environment: 'crossplane-portal.io/environment',
  /** On a catalog entity: The resource's health, such as `ready` or `failing`. See docs/diagnosis.md#health. */
  health: 'crossplane-portal.io/health',
  /** On a catalog entity: The status of the resource's `Ready` condition. */
  ready: 'crossplane-portal.io/ready',
  /** On a catalog entity: The status of the resource's `Synced` condition. */
  synced: 'crossplane-portal.io/synced',
  /**
   * On a catalog entity: `true` while the portal cannot see the resource's current state, and otherwise `false`. See
   * docs/catalog.md#outages-and-replicas.
   */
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
