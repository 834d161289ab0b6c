import { isDeepStrictEqual } from 'node:util';
import {
  dnsName,
  hasHint,
  NO_NAMESPACE,
  referencesIn,
  type JsonSchema,
  type ObjectName,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import { Collection, type Seeing, type Slice } from '../kube/Collection';
import { discover } from '../kube/discovery';
import type { KubeApi } from '../kube/KubeApi';
import type { Convention } from '../model/health/conventions/Convention';
import { indexedObject, type IndexedObject } from '../model/IndexedObject';
import { kindKey, type ApiType } from '../model/kinds';
import { objectAt, type KubeObject } from '../model/kubeObject';
import { secretValuesIn } from '../model/redaction';
import { mainSchemaOf, type Xrd } from '../model/xrd';

/** Bounds the watches that one team can start, however many resources it makes. */
const MAX_EMPTY_WATCHES = 128;

interface ObjectsOptions {
  api: KubeApi;
  /** Set where the portal serves only these. */
  namespaces?: string[];
  /** The adopter's health conventions. */
  conventions: Convention;
  argoCdLabel?: string;
  onChange: (
    previous: IndexedObject | undefined,
    next: IndexedObject | undefined,
  ) => void;
  /** Hears of XRs and claims only, and before `onChange`. */
  onDefinedChange: ObjectsOptions['onChange'];
  /** Hears of XRs and claims only, in full. */
  onDefinedObject: (object: KubeObject, xrd: Xrd, how: Seeing) => void;
  /** Takes the `kindKey` of the kind whose watch changed state. */
  onStatus: (kind: string) => void;
}

interface Defined {
  xrd: Xrd;
  type: ApiType;
  collection: Collection<IndexedObject>;
}

/** An XRD's schema, if that has references. */
function referringSchemaOf(xrd: Xrd | undefined): JsonSchema | undefined {
  const schema = xrd && mainSchemaOf(xrd);
  return schema && hasHint(schema, 'x-ui-reference') ? schema : undefined;
}

function referencesOf({ json }: KubeObject, schema: JsonSchema) {
  const distinct = new Map(
    referencesIn(schema, objectAt(json, 'spec'))
      .filter(({ name }) => dnsName.safeParse(name).success)
      .map(({ offering, name }) => [`${offering}/${name}`, { offering, name }]),
  );
  return [...distinct.values()];
}

/** The watches on one cluster's XRs and claims, and on the kinds that those refer to. */
export class Objects {
  readonly #defined = new Map<string, Defined>();
  readonly #composed = new Map<string, Collection<IndexedObject>>();
  /** The namespace whose reference started each watch on a composed kind. */
  readonly #startedFor = new WeakMap<Collection<IndexedObject>, string>();
  readonly #composites = new Map<string, IndexedObject>();

  constructor(private readonly options: ObjectsOptions) {}

  /** What the index would keep of an object, so that one that is read afresh is judged alike. */
  project(object: KubeObject, type: ApiType, legacy = false): IndexedObject {
    const { conventions, argoCdLabel } = this.options;
    const indexed = indexedObject(object, type, {
      legacy,
      conventions,
      argoCdLabel,
    });
    const schema = referringSchemaOf(this.defined(type)?.xrd);
    const references = schema && referencesOf(object, schema);
    return references?.length ? { ...indexed, references } : indexed;
  }

  /** Starts and stops watches so that they match these XRDs. */
  follow(xrds: Xrd[]): void {
    const wanted = new Map<string, { xrd: Xrd; type: ApiType }>();
    for (const xrd of xrds) {
      for (const type of this.typesOf(xrd))
        wanted.set(kindKey(type), { xrd, type });
    }
    for (const [kind, { xrd, collection }] of this.#defined) {
      if (wanted.get(kind)?.xrd.uid === xrd.uid) continue;
      collection.stop();
      this.#defined.delete(kind);
      for (const object of collection.values())
        this.#changed(object, undefined);
      this.options.onStatus(kind);
    }
    for (const [kind, { xrd, type }] of wanted) {
      const known = this.#defined.get(kind);
      if (known) {
        const moved = known.type.apiVersion !== type.apiVersion;
        // The index keeps no spec in which to find references anew.
        const refersOtherwise =
          known.xrd !== xrd &&
          !isDeepStrictEqual(
            referringSchemaOf(known.xrd),
            referringSchemaOf(xrd),
          );
        Object.assign(known, { xrd, type });
        if (moved || refersOtherwise) known.collection.restart();
      } else if (xrd.established) {
        this.#define(kind, xrd, type);
      }
    }
  }

  /** The kinds to watch for an XRD. An install for listed namespaces reads cluster-scoped XRs only if it must. */
  typesOf(xrd: Xrd): ApiType[] {
    if (xrd.claim) return [xrd.claim, xrd.composite];
    const covered = this.options.namespaces?.includes(NO_NAMESPACE) ?? true;
    return xrd.composite.namespaced || covered ? [xrd.composite] : [];
  }

  /** The XRD that defines a kind, with the watch on it. */
  defined(ref: { apiVersion: string; kind: string }): Defined | undefined {
    return this.#defined.get(kindKey(ref));
  }

  compositeByUid(uid: string | undefined): IndexedObject | undefined {
    return uid ? this.#composites.get(uid) : undefined;
  }

  /** An object, if its kind is watched already. */
  find(ref: ObjectName): IndexedObject | undefined {
    const kind = kindKey(ref);
    return [
      this.#defined.get(kind)?.collection,
      this.#composed.get(`${kind} true`),
      this.#composed.get(`${kind} false`),
    ]
      .map(collection => collection?.get(ref.namespace, ref.name))
      .find(Boolean);
  }

  /**
   * The watch that would hold a referenced object, started if this is the first reference to
   * its kind, or why there is none. `from` is the namespace of the object that refers to it.
   */
  collectionOf(
    ref: ObjectName,
    from?: string,
  ): Collection<IndexedObject> | { problem: string } {
    const kind = kindKey(ref);
    const defined = this.#defined.get(kind);
    if (defined) return defined.collection;
    const { namespaces } = this.options;
    if (namespaces && ref.namespace && !namespaces.includes(ref.namespace))
      return {
        problem: `The portal does not serve the namespace ${ref.namespace}`,
      };

    const key = `${kind} ${Boolean(namespaces && ref.namespace)}`;
    let collection = this.#composed.get(key);
    if (!collection) {
      if (from && this.#emptyWatchesOf(from) >= MAX_EMPTY_WATCHES)
        return {
          problem: `The resources in ${from} refer to over ${MAX_EMPTY_WATCHES} kinds of which no part is found, so the portal does not look for further ones`,
        };
      collection = new Collection({
        api: this.options.api,
        type: () => discover(this.options.api, ref),
        slices: this.#slices(ref.namespace !== undefined),
        labelSelector: 'crossplane.io/composite',
        project: (object, type) => this.project(object, type),
        onChange: this.options.onChange,
        onStatus: () => this.options.onStatus(kind),
      });
      this.#composed.set(key, collection);
      if (from) this.#startedFor.set(collection, from);
    }
    return collection;
  }

  /** Ends the watches on composed kinds that are no longer referred to, or that an XRD now defines. */
  release(inUse: (kind: string) => boolean): void {
    for (const [key, collection] of this.#composed) {
      const [kind] = key.split(' ');
      if (inUse(kind) && !this.#defined.has(kind)) continue;
      collection.stop();
      this.#composed.delete(key);
    }
  }

  collections(): Collection<IndexedObject>[] {
    return [
      ...[...this.#defined.values()].map(({ collection }) => collection),
      ...this.#composed.values(),
    ];
  }

  #emptyWatchesOf(namespace: string): number {
    return [...this.#composed.values()].filter(
      collection =>
        this.#startedFor.get(collection) === namespace && !collection.size,
    ).length;
  }

  #define(kind: string, xrd: Xrd, type: ApiType): void {
    const collection = new Collection<IndexedObject>({
      api: this.options.api,
      type: () => this.#defined.get(kind)?.type ?? type,
      slices: this.#slices(type.namespaced),
      project: (object, listed) => {
        const current = this.#defined.get(kind)?.xrd ?? xrd;
        const indexed = this.project(
          object,
          listed,
          current.summary.scope === 'LegacyCluster',
        );
        const schema = mainSchemaOf(current);
        if (secretValuesIn(objectAt(object.json, 'spec'), schema).length)
          indexed.hasPasswords = true;
        return indexed;
      },
      onObject: (object, _, how) =>
        this.options.onDefinedObject(
          object,
          this.#defined.get(kind)?.xrd ?? xrd,
          how,
        ),
      onChange: (previous, next) => this.#changed(previous, next),
      onStatus: () => this.options.onStatus(kind),
    });
    this.#defined.set(kind, { xrd, type, collection });
  }

  #changed(
    previous: IndexedObject | undefined,
    next: IndexedObject | undefined,
  ): void {
    if (previous) this.#composites.delete(previous.uid);
    if (next?.role === 'composite') this.#composites.set(next.uid, next);
    this.options.onDefinedChange(previous, next);
    this.options.onChange(previous, next);
  }

  #slices(namespaced: boolean): Slice[] | undefined {
    const { namespaces } = this.options;
    return namespaced
      ? namespaces
          ?.filter(name => name !== NO_NAMESPACE)
          .map(namespace => ({ namespace }))
      : undefined;
  }
}
