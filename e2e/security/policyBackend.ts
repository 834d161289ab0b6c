/* eslint-disable @backstage/no-relative-monorepo-imports, @backstage/no-undeclared-imports -- it is made of the host's parts and dependencies */
import { createBackend } from '@backstage/backend-defaults';
import { permissionModuleExamplePolicy } from '../../examples/policy/module';
import { authModuleDemoProvider } from '../../packages/backend/src/demoSignIn';

// The smallest host that runs the example policy in the real permission backend.
const backend = createBackend();
backend.add(import('@backstage/plugin-auth-backend'));
backend.add(authModuleDemoProvider);
backend.add(import('@backstage/plugin-catalog-backend'));
backend.add(import('@backstage/plugin-permission-backend'));
backend.add(permissionModuleExamplePolicy);
backend.add(import('@crossplane-portal/plugin-crossplane-portal-backend'));
backend.add(
  import('@backstage/plugin-catalog-backend-module-scaffolder-entity-model'),
);
backend.add(
  import('@crossplane-portal/plugin-catalog-backend-module-crossplane-portal'),
);
backend.start();
