import {
  NO_NAMESPACE,
  requestInputs,
  type ResourceAddress,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import type { z as Zod } from 'zod/v3';

export function addressInput(z: typeof Zod) {
  return requestInputs(z).pick({
    cluster: true,
    offering: true,
    namespace: true,
    name: true,
  });
}

export function addressIn({
  cluster,
  offering,
  namespace = NO_NAMESPACE,
  name,
}: Zod.infer<ReturnType<typeof addressInput>>): ResourceAddress {
  return { cluster, offering, namespace, name };
}
