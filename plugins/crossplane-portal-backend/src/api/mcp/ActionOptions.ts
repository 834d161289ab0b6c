import type { ActionsRegistryService } from '@backstage/backend-plugin-api/alpha';
import type { PageLinks } from '@crossplane-portal/plugin-crossplane-portal-common';
import type { Dispatcher } from '../Dispatcher';

export interface ActionOptions {
  registry: ActionsRegistryService;
  dispatcher: Dispatcher;
  links: PageLinks;
}
