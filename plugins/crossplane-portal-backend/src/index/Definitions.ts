import {
  annotations,
  valueAt,
  type JsonObject,
  type RevisionInfo,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import { Collection } from '../kube/Collection';
import { discover } from '../kube/discovery';
import type { KubeApi } from '../kube/KubeApi';
import { EVENTS, kindKey, type ApiType } from '../model/kinds';
import { objectAt, stringAt, type KubeObject } from '../model/kubeObject';
import { needsOf, type Needs } from '../model/offering/needs';
import { readXrd, type Xrd } from '../model/xrd';

export interface Composition {
  name: string;
  /** The `kindKey` of the XRs that it composes. */
  composes: string;
  labels: Record<string, string>;
  title?: string;
  description?: string;
  /** The CEL expression for the price of what it composes. */
  monthlyCost?: string;
  needs: Needs;
}

export interface CompositionRevision {
  name: string;
  composition?: string;
  revision: number;
  createdAt?: string;
  labels: Record<string, string>;
}

interface XrdWarning {
  uid?: string;
  message?: string;
  time: string;
}

const GROUP = 'apiextensions.crossplane.io';

function crossplaneType(kind: string): () => ApiType {
  return () => ({
    apiVersion: `${GROUP}/v1`,
    kind,
    plural: `${kind.toLowerCase()}s`,
    namespaced: false,
  });
}

function readComposition({ metadata, json }: KubeObject): Composition {
  const target = (key: string) =>
    stringAt(json, 'spec', 'compositeTypeRef', key) ?? '';
  return {
    name: metadata.name,
    composes: kindKey({
      apiVersion: target('apiVersion'),
      kind: target('kind'),
    }),
    labels: metadata.labels ?? {},
    title: metadata.annotations?.[annotations.title],
    description: metadata.annotations?.[annotations.description],
    monthlyCost: metadata.annotations?.[annotations.monthlyCost],
    needs: needsOf(json),
  };
}

function infoOf({ name, revision, createdAt }: CompositionRevision) {
  return { name, revision, createdAt };
}

/** What the platform team has published on one cluster: XRDs, Compositions and their revisions. */
export class Definitions {
  readonly xrds: Collection<Xrd>;
  readonly compositions: Collection<Composition>;
  readonly revisions: Collection<CompositionRevision>;
  #warnings?: Collection<XrdWarning>;

  constructor(
    private readonly api: KubeApi,
    private readonly onChange: () => void,
  ) {
    const shared = { api, pageSize: 100, onStatus: onChange };
    this.xrds = new Collection({
      ...shared,
      // Crossplane 1.x serves only v1, which discovery falls back to.
      type: () =>
        discover(api, {
          apiVersion: `${GROUP}/v2`,
          kind: 'CompositeResourceDefinition',
        }),
      project: readXrd,
      onChange,
    });
    this.compositions = new Collection({
      ...shared,
      type: crossplaneType('Composition'),
      project: readComposition,
    });
    this.revisions = new Collection<CompositionRevision>({
      ...shared,
      type: crossplaneType('CompositionRevision'),
      project: ({ metadata, json }) => ({
        name: metadata.name,
        composition: metadata.labels?.['crossplane.io/composition-name'],
        revision: Number(valueAt(json, ['spec', 'revision'])) || 0,
        createdAt: metadata.creationTimestamp || undefined,
        labels: metadata.labels ?? {},
      }),
    });
  }

  xrd(offering: string): Xrd | undefined {
    return this.xrds.get(undefined, offering);
  }

  compositionsOf(xrd: Xrd): Composition[] {
    return this.compositions
      .values()
      .filter(({ composes }) => composes === kindKey(xrd.composite));
  }

  /**
   * Every Composition that Crossplane might pick, given its own fields of a spec. Where several
   * fit, it picks at random. Undefined where that takes a list of them that cannot be had.
   */
  candidatesOf(xrd: Xrd, machinery: JsonObject): string[] | undefined {
    const selector = machinery.compositionSelector
      ? objectAt(machinery, 'compositionSelector', 'matchLabels')
      : undefined;
    const named =
      xrd.enforcedComposition ??
      stringAt(machinery, 'compositionRef', 'name') ??
      (selector ? undefined : xrd.defaultComposition);
    if (named) return [named];
    if (this.compositions.status.state !== 'synced') return undefined;
    return this.compositionsOf(xrd)
      .filter(({ labels }) =>
        Object.entries(selector ?? {}).every(
          ([key, value]) => labels[key] === value,
        ),
      )
      .map(({ name }) => name);
  }

  /** Newest first. */
  revisionsOf(composition: string): CompositionRevision[] {
    return this.revisions
      .values()
      .filter(revision => revision.composition === composition)
      .sort((a, b) => b.revision - a.revision);
  }

  /** What replies say of those, likewise. */
  revisionInfosOf(composition: string): RevisionInfo[] {
    return this.revisionsOf(composition).map(infoOf);
  }

  revisionInfoOf(name: string | undefined): RevisionInfo | undefined {
    const revision = name ? this.revisions.get(undefined, name) : undefined;
    return revision && infoOf(revision);
  }

  /** Crossplane says why an XRD is broken only in events, so those are watched while one is. */
  watchWarningsIfNeeded(): void {
    if (!this.xrds.values().some(xrd => xrd.problem)) {
      this.#warnings?.stop();
      this.#warnings = undefined;
      return;
    }
    this.#warnings ??= new Collection<XrdWarning>({
      api: this.api,
      type: () => EVENTS,
      slices: [
        {
          namespace: 'default',
          fieldSelector:
            'involvedObject.kind=CompositeResourceDefinition,type=Warning',
        },
      ],
      project: ({ metadata, json }) => ({
        uid: stringAt(json, 'involvedObject', 'uid'),
        message: stringAt(json, 'message'),
        time: stringAt(json, 'lastTimestamp') ?? metadata.creationTimestamp,
      }),
      onChange: this.onChange,
    });
  }

  problemOf(xrd: Xrd): string | undefined {
    if (!xrd.problem) return undefined;
    const warnings =
      this.#warnings?.values().filter(({ uid }) => uid === xrd.uid) ?? [];
    const latest = warnings
      .sort((a, b) => a.time.localeCompare(b.time))
      .at(-1)?.message;
    return latest ? `${xrd.problem} ${latest}` : xrd.problem;
  }

  stop(): void {
    for (const collection of [
      this.xrds,
      this.compositions,
      this.revisions,
      this.#warnings,
    ])
      collection?.stop();
  }
}
