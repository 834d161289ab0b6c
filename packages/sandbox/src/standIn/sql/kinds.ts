import { randomBytes } from 'node:crypto';
import { Client, escapeIdentifier, escapeLiteral } from 'pg';
import { Strings } from '../runtime/objects';

/** The fields of provider-sql that the examples use. */
export interface ForProvider {
  owner?: string;
  role?: string;
  database?: string;
  privileges?: string[] | { login?: boolean };
  revokePublicOnDb?: boolean;
  memberOf?: string;
  passwordRotationTrigger?: string;
}

/** How to manage one kind of thing in PostgreSQL. `name` is its external name. */
export interface SqlKind {
  exists(db: Client, name: string, spec: ForProvider): Promise<boolean>;
  /** Returns any connection details. */
  create(db: Client, name: string, spec: ForProvider): Promise<Strings | void>;
  drop(db: Client, name: string, spec: ForProvider): Promise<unknown>;
}

async function anyRow(db: Client, query: string, ...values: string[]) {
  return Boolean((await db.query(query, values)).rowCount);
}

/** Gives a role a new password, and returns its connection details. */
export async function newPassword(db: Client, name: string): Promise<Strings> {
  const password = randomBytes(14).toString('hex');
  await db.query(
    `ALTER ROLE ${escapeIdentifier(name)} PASSWORD ${escapeLiteral(password)}`,
  );
  return { endpoint: db.host, port: String(db.port), username: name, password };
}

const role: SqlKind = {
  exists: (db, name) =>
    anyRow(db, 'SELECT FROM pg_roles WHERE rolname = $1', name),
  async create(db, name, { privileges }) {
    const login =
      !Array.isArray(privileges) && privileges?.login ? 'LOGIN' : 'NOLOGIN';
    await db.query(`CREATE ROLE ${escapeIdentifier(name)} ${login}`);
    return newPassword(db, name);
  },
  drop: (db, name) => db.query(`DROP ROLE IF EXISTS ${escapeIdentifier(name)}`),
};

const database: SqlKind = {
  exists: (db, name) =>
    anyRow(db, 'SELECT FROM pg_database WHERE datname = $1', name),
  async create(db, name, { owner }) {
    await db.query(
      `CREATE DATABASE ${escapeIdentifier(name)} OWNER ${owner ? escapeIdentifier(owner) : 'DEFAULT'}`,
    );
  },
  drop: (db, name) =>
    db.query(`DROP DATABASE IF EXISTS ${escapeIdentifier(name)}`),
};

function grantOf({ role: grantee, database: on, privileges }: ForProvider) {
  if (
    !grantee ||
    !on ||
    !Array.isArray(privileges) ||
    !privileges.every(word => /^[A-Z]+$/.test(word))
  ) {
    throw new Error(
      'the stand-in knows only memberships, and grants of privileges on a database',
    );
  }
  return {
    grantee,
    on,
    what: `${privileges.join(', ')} ON DATABASE ${escapeIdentifier(on)}`,
  };
}

const membership: SqlKind = {
  exists: (db, _, { role: member = '', memberOf = '' }) =>
    anyRow(
      db,
      'SELECT FROM pg_auth_members WHERE member = to_regrole($1) AND roleid = to_regrole($2)',
      escapeIdentifier(member),
      escapeIdentifier(memberOf),
    ),
  async create(db, _, { role: member = '', memberOf = '' }) {
    await db.query(
      `GRANT ${escapeIdentifier(memberOf)} TO ${escapeIdentifier(member)}`,
    );
  },
  drop: (db, _, { role: member = '', memberOf = '' }) =>
    db.query(
      `REVOKE ${escapeIdentifier(memberOf)} FROM ${escapeIdentifier(member)}`,
    ),
};

const grant: SqlKind = {
  exists(db, _, spec) {
    const { grantee, on } = grantOf(spec);
    return anyRow(
      db,
      `SELECT FROM pg_database, aclexplode(datacl) acl JOIN pg_roles ON pg_roles.oid = acl.grantee
       WHERE datname = $1 AND rolname = $2`,
      on,
      grantee,
    );
  },
  async create(db, _, spec) {
    const { grantee, on, what } = grantOf(spec);
    const revoke = spec.revokePublicOnDb
      ? `REVOKE ALL ON DATABASE ${escapeIdentifier(on)} FROM PUBLIC`
      : '';
    await db.query(`GRANT ${what} TO ${escapeIdentifier(grantee)}; ${revoke}`);
  },
  drop(db, _, spec) {
    const { grantee, what } = grantOf(spec);
    return db.query(`REVOKE ${what} FROM ${escapeIdentifier(grantee)}`);
  },
};

/** Each gives the way to manage one object of its kind. */
export const SQL_KINDS: Record<string, (spec?: ForProvider) => SqlKind> = {
  Role: () => role,
  Database: () => database,
  Grant: spec => (spec?.memberOf ? membership : grant),
};
