/*
 * Cuts an object down to what the index keeps. It runs for every watch event,
 * and its result stays in memory for every XR and composed object, so each
 * field added here costs heap.
 */
import {
  annotations,
  valueAt,
  type Condition,
  type JsonObject,
  type JsonValue,
  type ObjectName,
  type TreeNode,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import { refsIn } from './entityRefs';
import { expiryIn, type Expiry } from './expiry';
import { agentOf, type Agent } from './gitOpsAgents';
import type { Convention } from './health/conventions/Convention';
import { PAUSED, verdictOf, type Verdict } from './health/verdict';
import type { ApiType } from './kinds';
import {
  arrayAt,
  conditionsOf,
  controllerUidOf,
  objectAt,
  stringAt,
  type KubeObject,
} from './kubeObject';
import { externalNameOf, isOrphaning } from './managedResource';
import { scrubberOf, secretValuesIn, type Scrubber } from './redaction';

const MAX_MESSAGE_LENGTH = 8000;

/** All that the index keeps of an object. It has no spec, so it can hold no spec's password. */
export interface IndexedObject extends ObjectName {
  uid: string;
  role: TreeNode['role'];
  generation?: number;
  createdAt: string;
  controllerUid?: string;
  logicalName?: string;
  conditions: Condition[];
  verdict: Verdict;
  /** Whether it has the pause annotation, which also holds up its deletion. */
  paused: boolean;
  deletion?: { since: string; finalizers: string[] };
  /** Set on an XR or claim that the cluster no longer has, and that is kept for the sake of its parts. */
  gone?: true;
  /** Set on an XR or claim whose spec has a password, which its parts may quote. */
  hasPasswords?: boolean;
  /** Set if what it stands for would stay in the cloud, unless it goes with the part that `deletedWith` names. */
  orphan?: { externalName?: string; deletedWith?: string };
  /** What an XR says it composed, or the XR of a claim. Anyone who can edit it can write these. */
  refs?: ObjectName[];
  /** What an XR is composed with. */
  composition?: { name: string; revision?: string; pinned: boolean };
  /** For XRs and claims: the resources that its spec names, in its own namespace. */
  references?: { offering: string; name: string }[];
  /** The claim that a legacy XR says it serves. */
  claim?: { namespace?: string; name: string };
  /** Its `writeConnectionSecretToRef`. */
  secret?: { namespace?: string; name: string };
  /** For XRs and claims: the GitOps agent that applies it. */
  agent?: Agent;
  /** For XRs and claims: what the portal's annotations say. */
  portalAnnotations?: Expiry & {
    components: string[];
    system?: string;
  };
}

function readRef(ref: JsonValue | undefined): ObjectName[] {
  const [apiVersion, kind, name] = ['apiVersion', 'kind', 'name'].map(key =>
    stringAt(ref, key),
  );
  return apiVersion && kind && name
    ? [{ apiVersion, kind, name, namespace: stringAt(ref, 'namespace') }]
    : [];
}

function readName(json: JsonObject, field: string) {
  const name = stringAt(json, 'spec', field, 'name');
  return name
    ? { name, namespace: stringAt(json, 'spec', field, 'namespace') }
    : undefined;
}

/** A provider's error can quote the spec's password, and can run to a whole Terraform plan. */
function withTidyMessage(json: JsonObject) {
  let scrub: Scrubber | undefined;
  return <Report extends { message?: string }>(report: Report): Report => {
    if (!report.message) return report;
    scrub ??= scrubberOf(secretValuesIn(objectAt(json, 'spec')));
    const message = scrub(report.message);
    if (message.length <= MAX_MESSAGE_LENGTH) return { ...report, message };
    // A wrapped error has its root last. Mere slices would keep the whole string in memory.
    const half = MAX_MESSAGE_LENGTH / 2;
    const ends = `${message.slice(0, half)} … ${message.slice(-half)}`;
    return { ...report, message: Buffer.from(ends).toString() };
  };
}

export function indexedObject(
  object: KubeObject,
  type: ApiType,
  {
    legacy = false,
    conventions,
    argoCdLabel,
  }: {
    /** Whether an XR keeps Crossplane's fields in `spec` rather than `spec.crossplane`. */
    legacy?: boolean;
    /** The adopter's own. */
    conventions?: Convention;
    argoCdLabel?: string;
  } = {},
): IndexedObject {
  const { metadata, json } = object;
  const role =
    (['claim', 'composite', 'managed'] as const).find(category =>
      type.categories?.includes(category),
    ) ?? 'other';
  const tidy = withTidyMessage(json);
  const conditions = conditionsOf(json).map(tidy);
  const indexed: IndexedObject = {
    apiVersion: type.apiVersion,
    kind: type.kind,
    namespace: metadata.namespace,
    name: metadata.name,
    uid: metadata.uid,
    role,
    generation: metadata.generation,
    createdAt: metadata.creationTimestamp,
    controllerUid: controllerUidOf(metadata),
    logicalName:
      metadata.annotations?.['crossplane.io/composition-resource-name'],
    conditions,
    verdict: tidy(verdictOf({ ...type, role, json, conditions }, conventions)),
    paused: role !== 'other' && metadata.annotations?.[PAUSED] === 'true',
    deletion: metadata.deletionTimestamp
      ? {
          since: metadata.deletionTimestamp,
          finalizers: metadata.finalizers ?? [],
        }
      : undefined,
    orphan:
      (role === 'managed' || role === 'other') && isOrphaning(object)
        ? {
            externalName: externalNameOf(object),
            deletedWith: metadata.annotations?.[annotations.deletedWith],
          }
        : undefined,
    secret: readName(json, 'writeConnectionSecretToRef'),
  };
  if (role !== 'claim' && role !== 'composite') return indexed;

  const notes = metadata.annotations ?? {};
  const machinery = objectAt(json, 'spec', ...(legacy ? [] : ['crossplane']));
  const composition = stringAt(machinery, 'compositionRef', 'name');
  return {
    ...indexed,
    refs:
      role === 'claim'
        ? readRef(valueAt(json, ['spec', 'resourceRef']))
        : arrayAt(machinery, 'resourceRefs').flatMap(readRef),
    claim:
      role === 'composite' && legacy ? readName(json, 'claimRef') : undefined,
    composition: composition
      ? {
          name: composition,
          revision: stringAt(machinery, 'compositionRevisionRef', 'name'),
          pinned: machinery.compositionUpdatePolicy === 'Manual',
        }
      : undefined,
    agent: agentOf(object, argoCdLabel),
    portalAnnotations: {
      components: refsIn(notes[annotations.components], 'component'),
      system: refsIn(notes[annotations.system], 'system')[0],
      ...expiryIn(key => notes[key]),
    },
  };
}
