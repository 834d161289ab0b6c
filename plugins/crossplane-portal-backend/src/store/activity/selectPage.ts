/*
 * Finds one page of the activity, newest first. Each way through here walks an
 * index from the cursor on, so a page costs the same however long the history is.
 * Only a search for words that are rare reads on.
 */
import type { Knex } from 'knex';
import { searchable, type Row } from './rows';

/** What is left out selects everything. */
export interface Selection {
  scopes?: string[];
  resources?: string[];
  /** `null` for creates that never reached the cluster. */
  uids?: string[] | null;
  types?: string[];
  states?: string[];
  actor?: string;
  words?: string[];
  /** Ids, which sort by time. Neither is included. */
  before?: string;
  after?: string;
}

/** Among more scopes than this, the newest entries of all hold a page soon enough. */
const MAX_MERGED_SCOPES = 200;

/** As one parameter, since a list of them has a limit. */
function among(query: Knex.QueryBuilder, column: string, given: string[]) {
  // No row has a NUL, and PostgreSQL refuses to look for one.
  const values = given.filter(value => !value.includes('\0'));
  if (values.length === 1) return query.where(column, values[0]);
  return query.client.dialect === 'postgresql'
    ? query.whereRaw('?? = any(?)', [column, values])
    : query.whereRaw('?? in (select value from json_each(?))', [
        column,
        JSON.stringify(values),
      ]);
}

function idsOf(db: Knex, selection: Selection, limit: number) {
  const { scopes, resources, uids, types, states, actor } = selection;
  const query = db('activity').select('id').orderBy('id', 'desc').limit(limit);
  const columns = {
    scope: scopes,
    resource: resources,
    uid: uids,
    type: types,
    state: states,
  };
  for (const [column, values] of Object.entries(columns))
    if (values) among(query, column, values);
  if (uids === null) query.whereNull('uid');
  if (actor) query.where({ actor });
  if (selection.before) query.where('id', '<', selection.before);
  if (selection.after) query.where('id', '>', selection.after);
  for (const word of selection.words ?? [])
    query.whereRaw("search like ? escape '!'", [
      `%${searchable(word).replace(/[!%_]/g, '!$&')}%`,
    ]);
  return query;
}

export async function selectPage(
  db: Knex,
  selection: Selection,
  limit: number,
): Promise<Pick<Row, 'entry'>[]> {
  const { scopes, resources, states } = selection;
  if (scopes?.length === 0) return [];
  // All states but this one are rare, so their own index is the shorter way.
  const isRare = states && !states.includes('applied');
  const isMerged =
    scopes && scopes.length <= MAX_MERGED_SCOPES && !resources && !isRare;
  const ids = isMerged
    ? db
        .select('id')
        .from(
          db
            .unionAll(
              scopes.map(scope =>
                db
                  .select('id')
                  .from(
                    idsOf(db, { ...selection, scopes: [scope] }, limit).as('s'),
                  ),
              ),
            )
            .as('merged'),
        )
        .orderBy('id', 'desc')
        .limit(limit)
    : idsOf(db, selection, limit);
  return db<Row>('activity')
    .select('entry')
    .whereIn('id', ids)
    .orderBy('id', 'desc');
}
