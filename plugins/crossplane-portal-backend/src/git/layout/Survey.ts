/*
 * Finds the manifest behind an object of the cluster, together with its
 * namesakes: every object that a patch meant for it could also reach.
 */
import {
  refusal,
  type JsonObject,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import { kindKey } from '../../model/kinds';
import { arrayAt, stringAt } from '../../model/kubeObject';
import type { EditSubject } from '../../model/ManifestEdit';
import { folderOf, isWithin } from '../../model/pathPattern';
import type { Files } from '../files/Files';
import { refuseInGit } from '../files/refusal';
import type { Kustomization } from './Kustomization';
import type { Layout } from './Layout';
import { patchPathOf } from './patchSteps';
import { namesCluster, readLayout } from './readLayout';
import { PATCH_LISTS } from './Step';
import { tracesOf, type Trace } from './trace';
import { wordsFor } from './wordsFor';

/** The build that a trace ends in, for a message. */
export function buildOf({ route, stored }: Trace): string {
  const top = route.at(-1)?.kustomization;
  return top?.agent
    ? `${top.agent.title} in ${top.agent.file}`
    : (top?.file ?? stored.path);
}

export class Survey {
  /** Every object that mentions the name, once for each build that holds it. Patches are none. */
  readonly traces: Trace[];
  /** How many entries of kustomizations name each patch file. */
  readonly patchUses = new Map<string, number>();

  static async of(
    files: Files,
    subject: EditSubject,
    words = wordsFor(files, subject.object),
  ): Promise<Survey> {
    const layout = await readLayout(files, subject);
    await files.parse(files.mentioning(words), words);
    return new Survey(layout, subject, words);
  }

  private constructor(
    readonly layout: Layout,
    readonly subject: EditSubject,
    readonly words: RegExp,
  ) {
    for (const { folder, value } of layout.kustomizations.values()) {
      for (const entry of PATCH_LISTS.flatMap(list => arrayAt(value, list))) {
        const path = patchPathOf(folder, entry);
        if (path) this.patchUses.set(path, (this.patchUses.get(path) ?? 0) + 1);
      }
    }
    this.traces = layout.files
      .objectsMentioning(words)
      .filter(
        ({ item, value }) =>
          item === undefined || words.test(JSON.stringify(value)),
      )
      .flatMap(stored => tracesOf(layout, stored))
      .filter(
        ({ stored, route }) => route.length || !this.patchUses.has(stored.path),
      );
  }

  get files(): Files {
    return this.layout.files;
  }

  /** The same survey of a draft's files. */
  after(files: Files): Promise<Survey> {
    return Survey.of(files, this.subject, this.words);
  }

  isOfKind(object: JsonObject): boolean {
    const [apiVersion, kind] = ['apiVersion', 'kind'].map(
      key => stringAt(object, key) ?? '',
    );
    return kindKey({ apiVersion, kind }) === kindKey(this.subject.object);
  }

  /** Whether the manifest, or a kustomization that it passes, lies in this folder. */
  passes({ stored, route }: Trace, folder: string): boolean {
    return (
      isWithin(stored.path, folder) ||
      route.some(({ kustomization }) => isWithin(kustomization.folder, folder))
    );
  }

  /** The kustomization in the cluster's folder that lies over a manifest and does not include it. */
  omittedBy({ stored, route }: Trace): Kustomization | undefined {
    const top = route.at(-1)?.kustomization;
    if (top?.agent || top?.folder === '') return undefined;
    const above = this.layout.nearest(folderOf(top?.folder ?? stored.path));
    return above && isWithin(above.folder, this.subject.place.root)
      ? above
      : undefined;
  }

  /** The traces that end under the subject's name in its cluster, even if the build then lacks them. */
  namesakes(): Trace[] {
    const { object, place, cluster } = this.subject;
    const found = this.traces.filter(one => {
      const namespace = stringAt(one.built, 'metadata', 'namespace');
      // Whoever applies the folder may supply the namespace, but elsewhere such a manifest could be another team's.
      const inNamespace =
        !object.namespace ||
        (namespace && !namespace.includes('${')
          ? namespace === object.namespace
          : place.namespaceFolder !== undefined &&
            this.passes(one, place.namespaceFolder));
      return (
        inNamespace &&
        this.isOfKind(one.built) &&
        stringAt(one.built, 'metadata', 'name') === object.name &&
        this.passes(one, place.root)
      );
    });
    // Of several builds, ours ends in the cluster's folder or above it, or else is named after the cluster.
    const topOf = ({ route, stored }: Trace) =>
      route.at(-1)?.kustomization.folder ?? folderOf(stored.path);
    return [
      (one: Trace) =>
        isWithin(place.root, topOf(one)) || isWithin(topOf(one), place.root),
      ({ route }: Trace) =>
        route.some(({ kustomization: { folder, agent } }) =>
          namesCluster(`${folder}/${agent?.declaredUnder ?? ''}`, cluster),
        ),
    ].reduce(
      (left, test) => (left.some(test) ? left.filter(test) : left),
      found,
    );
  }

  /** The one trace that gives the subject, if Git has it. */
  find(): Trace | undefined {
    const [found, other] = this.namesakes().filter(
      one => !one.droppedBy && !this.omittedBy(one),
    );
    if (other) {
      const [first, second] = [found, other].map(one =>
        found.stored.path === other.stored.path
          ? buildOf(one)
          : one.stored.path,
      );
      refuseInGit(
        refusal('manifest-ambiguous', {
          first,
          second,
          kind: this.subject.object.kind,
          name: this.subject.object.name,
          cluster: this.subject.cluster,
        }),
      );
    }
    return found;
  }

  /** The other builds that hold the same manifest. */
  sharing(ours: Trace): Trace[] {
    return this.traces.filter(
      other => other !== ours && other.stored === ours.stored,
    );
  }
}
