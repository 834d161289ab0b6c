/*
 * The plugin's text, in a file for each prefix of the keys. Adopters override messages by key, so a
 * key never changes, wherever its component moves. All of this is in the portal's first load:
 * import nothing here but text.
 */

import {
  createTranslationRef,
  useTranslationRef,
  type TranslationFunction,
} from '@backstage/frontend-plugin-api';
import { activityMessages } from './activity';
import { bulkMessages } from './bulk';
import { changesMessages } from './changes';
import { connectionMessages } from './connection';
import { costMessages } from './cost';
import { entityMessages } from './entity';
import { environmentsMessages } from './environments';
import { fleetMessages } from './fleet';
import { homeMessages } from './home';
import { lifecycleMessages } from './lifecycle';
import { resourceMessages } from './resources';
import { formMessages } from './form';
import { offeringsMessages } from './offerings';
import { platformMessages } from './platform';
import { previewMessages } from './preview';
import { retiredMessages } from './retired';
import { scaffolderMessages } from './scaffolder';
import { shellMessages } from './shell';
import { treeMessages } from './tree';

/** All of the plugin's text. @public */
export const crossplanePortalTranslationRef = createTranslationRef({
  id: 'crossplane-portal',
  messages: {
    activity: activityMessages,
    bulk: bulkMessages,
    changes: changesMessages,
    connection: connectionMessages,
    cost: costMessages,
    entity: entityMessages,
    environments: environmentsMessages,
    fleet: fleetMessages,
    home: homeMessages,
    lifecycle: lifecycleMessages,
    resources: resourceMessages,
    form: formMessages,
    offerings: offeringsMessages,
    platform: platformMessages,
    preview: previewMessages,
    scaffolder: scaffolderMessages,
    shell: shellMessages,
    tree: treeMessages,
    ...retiredMessages,
  },
});

export function useT(): TranslationFunction<
  typeof crossplanePortalTranslationRef.T
> {
  return useTranslationRef(crossplanePortalTranslationRef).t;
}
