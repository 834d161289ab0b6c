/*
 * Which kustomizations include which files. It is read upwards: from one file
 * to every build that holds it, so no other manifest has to be parsed.
 */
import {
  isJsonObject,
  refusal,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import { arrayAt } from '../../model/kubeObject';
import { folderOf, foldersUpFrom, isWithin } from '../../model/pathPattern';
import { isKustomization, type Files } from '../files/Files';
import { refuseInGit } from '../files/refusal';
import {
  componentsOf,
  fieldNamed,
  generates,
  resourcesOf,
  type GitOpsBuild,
  type Kustomization,
} from './Kustomization';

const MAX_ROUTES = 1000;

/** A kustomization on a file's way into a build. */
export interface Link {
  kustomization: Kustomization;
  /** Set if the file comes in with this one of its components, which the earlier ones never see. */
  component?: number;
}

/** From the kustomization that lists a file to the one that is built. It is empty for a file that none lists. */
export type Route = Link[];

function add<Value>(lists: Map<string, Value[]>, key: string, value: Value) {
  if (!lists.get(key)?.push(value)) lists.set(key, [value]);
}

export class Layout {
  /** The kustomization files, by folder. One that cannot be read is empty. */
  readonly kustomizations = new Map<string, Kustomization>();
  readonly #listing = new Map<string, Link[]>();
  readonly #built = new Map<string, Kustomization[]>();

  constructor(
    readonly files: Files,
    readonly agents: GitOpsBuild[] = [],
    /** Whether a folder is surely built on its own, even if another overlay includes it. */
    private readonly isOwnBuild: (folder: string) => boolean = () => false,
  ) {
    for (const file of files.paths().filter(isKustomization)) {
      const written =
        files
          .get(file)
          .documents.map(d => d.value)
          .find(isJsonObject) ?? {};
      const value = Object.fromEntries(
        Object.entries(written).map(([key, member]) => [
          fieldNamed(key),
          member,
        ]),
      );
      const folder = folderOf(file);
      this.kustomizations.set(folder, { file, folder, value, isFile: true });
    }
    for (const agent of agents)
      add(this.#built, agent.folder, this.#builtBy(agent));
    for (const kustomization of this.kustomizations.values())
      this.#index(kustomization);
    for (const built of this.#built.values())
      built.forEach(one => this.#index(one));
  }

  /** The kustomizations that name a file or a folder among their resources or components. */
  listing(path: string): Kustomization[] {
    return (this.#listing.get(path) ?? []).map(
      ({ kustomization }) => kustomization,
    );
  }

  /** The kustomization in this folder, or else the nearest one above it. */
  nearest(folder: string): Kustomization | undefined {
    return foldersUpFrom(folder).flatMap(
      one => this.kustomizations.get(one) ?? [],
    )[0];
  }

  /** Every way in which a file gets into a build that the repository describes. */
  routesOf(path: string): Route[] {
    const routes = this.#routesAbove(path, []);
    if (!routes.some(route => route.at(-1)?.kustomization.agent)) return routes;
    // Beside an agent's build, a parent folder's list of everything is only there for checks.
    return routes.filter(route => {
      const { agent, folder } = route[route.length - 1].kustomization;
      return (
        agent ||
        !routes.some(other => {
          const top = other[other.length - 1].kustomization;
          return top.agent && isWithin(top.folder, folder);
        })
      );
    });
  }

  /** Whether a build has anything but this file to make objects from. */
  holdsMoreThan(top: Kustomization, path: string): boolean {
    const { isFile, folder, agent } = top;
    if (!isFile)
      return this.files
        .paths()
        .some(
          one => one !== path && isWithin(one, folder) && agent?.scans(one),
        );
    const reached = new Set([top]);
    for (const one of reached) {
      if (generates(one)) return true;
      for (const entry of [...resourcesOf(one), ...componentsOf(one)]) {
        const inner = this.kustomizations.get(entry);
        if (inner) reached.add(inner);
        else if (entry !== path) return true;
      }
    }
    return false;
  }

  #builtBy(agent: GitOpsBuild): Kustomization {
    const { file, folder, settings } = agent;
    const own = this.kustomizations.get(folder) ?? {
      file,
      folder,
      value: {},
      isFile: false,
    };
    const value = { ...own.value };
    for (const [key, setting] of Object.entries(settings))
      value[key] = Array.isArray(setting)
        ? [...arrayAt(value, key), ...setting]
        : setting;
    return { ...own, value, agent };
  }

  /** A folder that agents build is indexed once as each of them sees it, and once as a base. */
  #index(kustomization: Kustomization): void {
    for (const path of resourcesOf(kustomization))
      add(this.#listing, path, { kustomization });
    componentsOf(kustomization).forEach((path, component) =>
      add(this.#listing, path, { kustomization, component }),
    );
  }

  /** The agents that come upon a path while scanning a folder with no kustomization. */
  #scanning(path: string): Link[] {
    const isFolder = this.kustomizations.has(path);
    const found: Kustomization[] = [];
    for (const folder of path ? foldersUpFrom(folderOf(path)) : []) {
      if (this.kustomizations.has(folder)) break;
      found.push(...(this.#built.get(folder) ?? []));
    }
    return found
      .filter(({ agent }) =>
        isFolder ? agent?.buildsSubfolders : agent?.scans(path),
      )
      .filter(
        ({ agent }) =>
          !agent?.hiddenBy(this.kustomizations.get(path)?.file ?? path),
      )
      .map(kustomization => ({ kustomization }));
  }

  #routesAbove(path: string, below: string[]): Route[] {
    const routes: Route[] = [];
    for (const link of [
      ...(this.#listing.get(path) ?? []),
      ...this.#scanning(path),
    ]) {
      const { agent, folder, file } = link.kustomization;
      if (!agent && below.includes(folder))
        refuseInGit(refusal('kustomization-cycle', { file }));
      const above = agent ? [] : this.#routesAbove(folder, [...below, folder]);
      if (agent || this.#isTop(link.kustomization, above)) routes.push([link]);
      for (const route of above) routes.push([link, ...route]);
      if (routes.length > MAX_ROUTES) {
        refuseInGit(
          refusal('too-many-builds', {
            path,
            limit: MAX_ROUTES.toLocaleString('en'),
          }),
        );
      }
    }
    return routes;
  }

  /** Whether an agent that the repository does not describe is taken to build this kustomization. */
  #isTop({ folder, value }: Kustomization, above: Route[]): boolean {
    if (value.kind === 'Component' || this.#built.has(folder)) return false;
    const includes = ({ kustomization: outer }: Link) =>
      isWithin(folder, outer.folder) ||
      this.isOwnBuild(`${outer.folder}/${outer.agent?.declaredUnder ?? ''}`);
    return (
      !above.length || (this.isOwnBuild(folder) && !above.flat().some(includes))
    );
  }
}
