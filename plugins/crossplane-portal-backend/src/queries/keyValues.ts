import { InputError } from '@backstage/errors';
import {
  refusal,
  parseResourceKey,
  resourceKey,
  type EndpointPart,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import type { Access } from '../access/Access';
import type { PortalIndex } from '../index/PortalIndex';
import { publicError } from '../kube/publicError';
import { coded } from '../model/errors';
import { columnsOf, isKeyValue } from '../model/printerColumns';
import { shownManifest } from '../model/resource';
import { readResource } from './readResource';

const MAX_VALUES = 3;

/** The first printer columns of a few resources. The index has no specs, so each is read afresh, as its own page would be. */
export async function listKeyValues(
  index: PortalIndex,
  access: Access,
  keys: string[],
): Promise<EndpointPart<'listKeyValues', 'response'>> {
  const addresses = [...new Set(keys)].map(key => {
    const address = parseResourceKey(key);
    if (!address) throw coded(InputError, refusal('not-a-resource-key'));
    return address;
  });
  const reads = await Promise.allSettled(
    addresses.map(address => readResource(index, access, 'read', address)),
  );
  const failed = (read: (typeof reads)[number]) =>
    read.status === 'rejected' &&
    !['NotAllowedError', 'NotFoundError'].includes(
      publicError(read.reason).name,
    );
  return {
    unread: addresses.filter((_, i) => failed(reads[i])).map(resourceKey),
    items: reads.flatMap(read => {
      if (read.status === 'rejected') return [];
      const { resource } = read.value;
      const columns = resource.placement.version.columns.filter(isKeyValue);
      return {
        key: resourceKey(resource.address),
        uid: resource.summary.uid,
        values: columnsOf(shownManifest(resource), columns)
          .filter(({ value }) => value !== undefined)
          .slice(0, MAX_VALUES),
      };
    }),
  };
}
