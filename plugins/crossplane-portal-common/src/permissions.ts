import { createPermission } from '@backstage/plugin-permission-common';

/** @public */
export const RESOURCE_TYPE = 'crossplane-portal-resource';

function permission(
  name: string,
  action?: 'create' | 'read' | 'update' | 'delete',
) {
  return createPermission({
    name: `crossplane-portal.${name}`,
    attributes: action ? { action } : {},
    resourceType: RESOURCE_TYPE,
  });
}

/** One permission for each verb. A policy can only narrow the built-in access table. @public */
export const permissions = {
  read: permission('resource.read', 'read'),
  create: permission('resource.create', 'create'),
  update: permission('resource.update', 'update'),
  delete: permission('resource.delete', 'delete'),
  // These have no action, or a policy that grants by action would give them to every reader.
  reveal: permission('connection.reveal'),
  platform: permission('platform.read'),
};

export type Verb = keyof typeof permissions;
