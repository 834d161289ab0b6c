import '@backstage/cli/asset-types';
import '@backstage/ui/css/styles.css';
import { createApp } from '@backstage/frontend-defaults';
import apiDocs from '@backstage/plugin-api-docs/alpha';
import auth from '@backstage/plugin-auth';
import catalog from '@backstage/plugin-catalog/alpha';
import notifications from '@backstage/plugin-notifications/alpha';
import org from '@backstage/plugin-org/alpha';
import scaffolder from '@backstage/plugin-scaffolder/alpha';
import signals from '@backstage/plugin-signals/alpha';
import userSettings from '@backstage/plugin-user-settings/alpha';
import crossplanePortal from '@crossplane-portal/plugin-crossplane-portal';
import { createRoot } from 'react-dom/client';
import { hostModule } from './hostModule';

const app = createApp({
  features: [
    crossplanePortal,
    catalog,
    org,
    apiDocs,
    scaffolder,
    notifications,
    signals,
    userSettings,
    // The page on which a user lets Backstage's CLI sign in.
    auth,
    hostModule,
  ],
});

createRoot(document.getElementById('root')!).render(app.createRoot());
