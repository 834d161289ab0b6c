import type { Knex } from 'knex';

const KEPT_MS = 30 * 86_400_000;

export interface RevisionAt {
  cluster: string;
  revision: string;
}

export interface LostPart extends RevisionAt {
  /** Of the XR. */
  uid: string;
  /** Tells it from the XR's other parts, and is the same on every replica. */
  part: string;
  kind: string;
  /** A `resourceKey`. */
  resource: string;
}

interface Row extends LostPart {
  at: number;
  told: boolean;
}

/** What resources have lost on moving to one revision. */
export interface Losses {
  /** `resourceKey`s. */
  resources: string[];
  kinds: string[];
  lastAt: number;
}

/** The parts that went when their resource changed revision. Every replica sees each go, and one tells of it. */
export class LostParts {
  constructor(private readonly db: Knex) {}

  async add(part: LostPart, at: number): Promise<void> {
    await this.#rows()
      .insert({ ...part, at, told: false })
      .onConflict(['cluster', 'revision', 'uid', 'part'])
      .ignore();
  }

  async of(where: RevisionAt): Promise<Losses | undefined> {
    return (await this.ofEach(where.cluster, [where.revision])).get(
      where.revision,
    );
  }

  /** A revision on which nothing was lost is left out. */
  async ofEach(
    cluster: string,
    revisions: string[],
  ): Promise<Map<string, Losses>> {
    const rows = await this.#rows()
      .where({ cluster })
      .whereIn('revision', revisions)
      .select('revision', 'resource', 'kind', 'at');
    const distinct = (values: string[]) => [...new Set(values)].sort();
    return new Map(
      distinct(rows.map(({ revision }) => revision)).map(revision => {
        const own = rows.filter(row => row.revision === revision);
        const losses = {
          resources: distinct(own.map(({ resource }) => resource)),
          kinds: distinct(own.map(({ kind }) => kind)),
          lastAt: own.reduce((last, { at }) => Math.max(last, Number(at)), 0),
        };
        return [revision, losses];
      }),
    );
  }

  /** The revisions with a loss from before that time that nobody has been told of. */
  untold(before: number): Promise<RevisionAt[]> {
    return this.#rows()
      .where({ told: false })
      .where('at', '<=', before)
      .distinct('cluster', 'revision');
  }

  /** Marks a revision's losses as told, or as not told after all. True for the one caller that made the difference. */
  async mark(where: RevisionAt, told: boolean): Promise<boolean> {
    const marked = await this.#rows()
      .where({ ...where, told: !told })
      .update({ told });
    return marked > 0;
  }

  async forgetOld(now: number): Promise<void> {
    await this.#rows()
      .where('at', '<', now - KEPT_MS)
      .delete();
  }

  #rows() {
    return this.db<Row>('lost_parts');
  }
}
