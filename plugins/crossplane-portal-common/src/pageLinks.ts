import {
  resourceKey,
  type OfferingAddress,
  type ResourceAddress,
} from './wire';

/** Absolute URLs of the portal's pages. */
export interface PageLinks {
  /** The list of resources, which takes the API's filters in its query. */
  resources(): string;
  resource(address: ResourceAddress): string;
  request(address: OfferingAddress): string;
  change(id: string): string;
  /** Any page of the app, by its path. */
  page(path: string): string;
  /** An offering's page in the platform view. */
  fleet(address: OfferingAddress): string;
  impact(address: OfferingAddress, id: string): string;
  rollout(address: OfferingAddress, id: string): string;
}

/** For backends, which cannot ask the app where it mounts the plugin. */
export function pageLinks(config: {
  getString(key: string): string;
  getOptionalString(key: string): string | undefined;
}): PageLinks {
  const path =
    config.getOptionalString('crossplanePortal.pagePath') ?? '/infrastructure';
  const app = config.getString('app.baseUrl').replace(/\/$/, '');
  const root = [app, ...path.split('/').filter(Boolean)].join('/');
  const fleet = ({ cluster, offering }: OfferingAddress) =>
    `${root}/platform/offerings/${cluster}/${offering}`;
  return {
    resources: () => `${root}/resources`,
    resource: address => `${root}/resources/${resourceKey(address)}`,
    request: ({ cluster, offering }) =>
      `${root}/offerings/${cluster}/${offering}`,
    change: id => `${root}/changes/${id}`,
    page: page => `${app}${page}`,
    fleet,
    impact: (address, id) => `${fleet(address)}/impacts/${id}`,
    rollout: (address, id) => `${fleet(address)}/rollouts/${id}`,
  };
}
