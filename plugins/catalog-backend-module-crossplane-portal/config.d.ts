export interface Config {
  crossplanePortal?: {
    /**
     * Where the app mounts the plugin's page, for the links in entities, notifications and template outputs. Defaults to
     * `/infrastructure`.
     */
    pagePath?: string;

    /** Which entities the catalog module makes. See docs/catalog.md#config. */
    catalog?: {
      /**
       * The clusters whose resources become entities. Defaults to all of
       * `crossplanePortal.clusters`, so a catalog that runs in a process
       * without that key must list them here.
       */
      clusters?: string[];
      /** Only resources in these namespaces; `_` stands for cluster-scoped ones. Defaults to all. */
      namespaces?: string[];
      /** Only these offerings, by the names of their XRDs. Defaults to all. */
      offerings?: string[];
      /** Whether each offering gets a `Template` entity. Defaults to true. */
      templates?: boolean;
    };
  };
}
