export interface Config {
  crossplanePortal?: {
    /**
     * Where the app mounts the plugin's page, for the links in entities, notifications and template outputs. Defaults to
     * `/infrastructure`.
     */
    pagePath?: string;
  };
}
