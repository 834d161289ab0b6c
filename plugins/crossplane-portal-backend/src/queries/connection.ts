/*
 * Lists a resource's connection Secrets, and reveals one. revealConnection is
 * the only way by which a Secret's values leave the backend, but for those that
 * its XRD declares plain, and nothing here keeps them.
 */
import { isUtf8 } from 'node:buffer';
import { NotAllowedError, NotFoundError } from '@backstage/errors';
import {
  refusal,
  type Connection,
  type ConnectionSecret,
  type EndpointPart,
  type ResourceAddress,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import type { Access } from '../access/Access';
import { targetOf } from '../access/targets';
import type { ClusterConfig } from '../config/clusterConfig';
import type { PortalIndex } from '../index/PortalIndex';
import { coded } from '../model/errors';
import type { Trees } from '../index/Trees';
import type { KubeApi } from '../kube/KubeApi';
import { hasStatus } from '../kube/KubeError';
import { SECRETS } from '../model/kinds';
import { objectAt, stringAt } from '../model/kubeObject';
import { plainValuesOf } from '../model/plainValues';
import {
  isValidSecretRef,
  MAX_SECRETS,
  type SecretCandidate,
} from '../model/secretCandidates';
import { judgeSecret } from '../model/secretOwnership';
import type { Tree } from '../model/tree';
import { entryAbout } from '../model/history/records';
import type { ActivityStore } from '../store/activity/ActivityStore';
import { readResource } from './readResource';

function candidatesOf(trees: Trees, tree: Tree): SecretCandidate[] {
  return trees.secretsOf(tree).filter(isValidSecretRef);
}

async function inspect(api: KubeApi, candidate: SecretCandidate) {
  const secret = await api.get(SECRETS, candidate.namespace, candidate.name);
  return secret && { secret, ...judgeSecret(candidate, secret) };
}

function snippetOf(
  snippet: ClusterConfig['connectionSnippet'],
  address: ResourceAddress,
  { name, namespace }: SecretCandidate,
): ConnectionSecret['snippet'] {
  const values: Record<string, string> = {
    secret: name,
    namespace,
    name: address.name,
    cluster: address.cluster,
  };
  return (
    snippet && {
      title: snippet.title,
      text: snippet.template.replace(
        /\{(secret|namespace|name|cluster)\}/g,
        (_, key: string) => values[key],
      ),
    }
  );
}

export async function getConnection(
  index: PortalIndex,
  access: Access,
  address: ResourceAddress,
): Promise<Connection> {
  const { cluster, resource } = await readResource(
    index,
    access,
    'read',
    address,
  );
  const candidates = candidatesOf(cluster.trees, resource.tree).slice(
    0,
    MAX_SECRETS,
  );
  const findings = await Promise.all(
    candidates.map(candidate =>
      inspect(cluster.callerApi, candidate).catch(error => {
        if (!hasStatus(error, 403)) throw error;
        return { outcome: 'withheld' as const, reason: error.advice };
      }),
    ),
  );

  const connection: Connection = {
    secrets: [],
    withheld: [],
    canReveal: access.can('reveal', targetOf(resource)),
  };
  // Once a resource's own Secret has all the keys that its XRD offers, those it was copied from add nothing.
  const complete = new Set<string>();
  const listed = new Set<string>();
  candidates.forEach((candidate, i) => {
    const { name, namespace, keyLimits, resourceUid, controllerUid } =
      candidate;
    const finding = findings[i];
    const key = `${namespace}/${name}`;
    if (
      !finding ||
      finding.outcome === 'foreign' ||
      listed.has(key) ||
      (complete.has(resourceUid) && controllerUid !== resourceUid)
    )
      return;
    listed.add(key);
    if (finding.outcome === 'withheld') {
      connection.withheld.push({ name, reason: finding.reason });
      return;
    }
    const { keys, secret } = finding;
    if (
      !keys.length &&
      keyLimits.length &&
      Object.keys(secret.json.data ?? {}).length
    )
      return;
    const plain = plainValuesOf(
      objectAt(secret.json, 'data'),
      keys.filter(one => candidate.plainKeys?.includes(one)),
    );
    connection.secrets.push({
      name,
      namespace,
      keys,
      plain: Object.keys(plain).length ? plain : undefined,
      revision: secret.metadata.resourceVersion,
      snippet: snippetOf(cluster.config.connectionSnippet, address, candidate),
    });
    if (
      controllerUid === resourceUid &&
      keyLimits.at(-1)?.every(wanted => keys.includes(wanted))
    )
      complete.add(resourceUid);
  });
  return connection;
}

/** No value leaves before its reveal is on record. */
export async function revealConnection(
  {
    index,
    activity,
  }: { index: PortalIndex; activity: Pick<ActivityStore, 'add'> },
  access: Access,
  address: ResourceAddress,
  wanted: EndpointPart<'revealConnection', 'body'>,
): Promise<EndpointPart<'revealConnection', 'response'>> {
  const { cluster, resource } = await readResource(
    index,
    access,
    'reveal',
    address,
  );
  const named = candidatesOf(cluster.trees, resource.tree).filter(
    ({ name, namespace }) =>
      name === wanted.secret && namespace === (wanted.namespace ?? namespace),
  );
  for (const candidate of named.slice(0, MAX_SECRETS)) {
    const finding = await inspect(cluster.callerApi, candidate);
    if (finding?.outcome === 'withheld')
      throw coded(
        NotAllowedError,
        refusal('secret-withheld', {
          secret: candidate.name,
          reason: finding.reason,
        }),
      );
    if (finding?.outcome !== 'offered') continue;

    await activity.add({
      ...entryAbout({ ...resource.summary, owners: resource.owners }),
      type: 'reveal',
      by: access.caller.ref,
      secret: candidate.name,
    });
    const values = finding.keys.map(
      key =>
        [
          key,
          Buffer.from(
            stringAt(finding.secret.json, 'data', key) ?? '',
            'base64',
          ),
        ] as const,
    );
    const isText = (bytes: Buffer) => isUtf8(bytes) && !bytes.includes(0);
    const binary = values.filter(([, bytes]) => !isText(bytes));
    return {
      data: Object.fromEntries(
        values
          .filter(([, bytes]) => isText(bytes))
          .map(([key, bytes]) => [key, bytes.toString()]),
      ),
      binaryData: binary.length
        ? Object.fromEntries(
            binary.map(([key, bytes]) => [key, bytes.toString('base64')]),
          )
        : undefined,
    };
  }
  throw coded(
    NotFoundError,
    refusal('no-such-secret', { name: address.name, secret: wanted.secret }),
  );
}
