/*
 * For someone who writes an XRD: the one in the cluster, and what another would come to.
 */
import {
  LAST_APPLIED,
  toYaml,
  type EndpointPart,
  type OfferingAddress,
  type XrdCheck,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import type { Access } from '../../access/Access';
import { isShownTo } from '../../access/publishing';
import { findOffering, noSuchOffering } from '../../index/findOffering';
import type { PortalIndex } from '../../index/PortalIndex';
import { objectAt } from '../../model/kubeObject';
import { readPostedXrd } from '../../model/offering/postedXrd';
import { adviceOn } from '../../model/offering/xrdAdvice';
import { costAdviceOn } from '../cost/advice';
import type { Prices } from '../cost/Prices';
import { describeOffering } from '../offeringDetail';
import { compositionAdviceOn, visibleXrds, xrdTypeOf } from './offerings';
import { PlatformReader } from './PlatformReader';

export async function getXrd(
  index: PortalIndex,
  access: Access,
  address: OfferingAddress,
): Promise<EndpointPart<'getXrd', 'response'>> {
  const { api, cluster } = new PlatformReader(index, access, address.cluster);
  access.require('platform', address);
  access.require('list', address);
  const object =
    isShownTo(access, findOffering(index, address).xrd.summary) &&
    (await api.get(xrdTypeOf(cluster), undefined, address.offering));
  if (!object) throw noSuchOffering(address);
  const { apiVersion, kind, spec } = object.json;
  const { name, labels } = object.metadata;
  const { [LAST_APPLIED]: _, ...notes } = objectAt(
    object.json,
    'metadata',
    'annotations',
  );
  const metadata = {
    name,
    ...(labels && { labels }),
    ...(Object.keys(notes).length > 0 && { annotations: notes }),
  };
  return { xrd: toYaml({ apiVersion, kind, metadata, spec }) };
}

export async function checkXrd(
  { index, prices }: { index: PortalIndex; prices: Pick<Prices, 'forForm'> },
  access: Access,
  clusterName: string,
  { xrd: given, ...choice }: EndpointPart<'checkXrd', 'body'>,
): Promise<XrdCheck> {
  const { cluster } = new PlatformReader(index, access, clusterName);
  const { manifest, xrd } = readPostedXrd(given);
  const others = visibleXrds(cluster, access).filter(
    ({ summary }) => summary.name !== xrd.summary.name,
  );
  const isServed = xrd.versions.some(({ name }) => name === choice.version);
  const installed = await cluster.installations.read();
  return {
    offering: describeOffering({ cluster, prices, installed }, access, xrd, {
      namespace: choice.namespace,
      version: isServed ? choice.version : undefined,
      mayCreate: target => access.can('read', target),
    }),
    actions: xrd.actions.map(({ title }) => title),
    advice: [
      ...compositionAdviceOn(cluster.definitions, xrd, installed),
      ...costAdviceOn(cluster.definitions, xrd, []),
      ...adviceOn(manifest, [xrd, ...others]),
    ],
  };
}
