import { Client } from 'pg';
import { SQL_API } from '../../kube/kinds';
import { conditionOf, KubeObject, refTo } from '../../kube/types';
import { PostgresLogin, withPostgres } from '../../postgres';
import {
  EXTERNAL_NAME,
  now,
  publishConnection,
  readSecret,
} from '../runtime/objects';
import { Runtime } from '../runtime/Runtime';
import {
  AVAILABLE,
  condition,
  DELETING,
  Subject,
  SYNCED,
} from '../runtime/Subject';
import { ForProvider, newPassword, SQL_KINDS, SqlKind } from './kinds';

type Managed = KubeObject<{
  forProvider?: ForProvider;
  managementPolicies?: string[];
  providerConfigRef?: { kind: string; name: string };
  writeConnectionSecretToRef?: { name: string };
}> & { status?: { atProvider?: { lastPasswordChange?: string } } };
type ProviderConfig = KubeObject<{
  credentials: { connectionSecretRef: { name: string; namespace?: string } };
}>;

const FINALIZER = 'finalizer.managedresource.crossplane.io';
const CREATED_AT = 'crossplane.io/external-create-succeeded';

/** A provider takes a moment too, and without one nobody would get to see "provisioning". */
const SETTLE_MS = 700;
const settledAt = new Map<string, number>();

async function loginFor({
  kube,
  object,
}: Subject<Managed>): Promise<PostgresLogin> {
  const { kind, name } = object.spec.providerConfigRef ?? {
    kind: 'ClusterProviderConfig',
    name: 'default',
  };
  const config = await kube.find<ProviderConfig>(
    refTo({ apiVersion: SQL_API, kind }, name, object.metadata.namespace),
  );
  if (!config)
    throw new Error(
      `cannot get ${kind}: ${kind}.postgresql.sql.m.crossplane.io "${name}" not found`,
    );
  const ref = config.spec.credentials.connectionSecretRef;
  const secret = await readSecret(
    kube,
    ref.name,
    config.metadata.namespace ?? ref.namespace,
  );
  if (!secret)
    throw new Error(
      `cannot get credentials Secret: Secret "${ref.name}" not found`,
    );
  return {
    host: secret.endpoint,
    port: Number(secret.port),
    user: secret.username,
    password: secret.password,
  };
}

function may({ spec }: Managed, action: string): boolean {
  return (spec.managementPolicies ?? ['*']).some(
    policy => policy === '*' || policy === action,
  );
}

/** As provider-sql decides: by the trigger once it has changed a password, and until then by an empty Secret. */
async function needsNewPassword({ kube, object }: Subject<Managed>) {
  const { forProvider, writeConnectionSecretToRef: target } = object.spec;
  const last = object.status?.atProvider?.lastPasswordChange;
  if (object.kind !== 'Role' || !target) return false;
  if (last)
    return (
      Date.parse(forProvider?.passwordRotationTrigger ?? '') > Date.parse(last)
    );
  const secret = await readSecret(kube, target.name, object.metadata.namespace);
  return !secret?.password;
}

async function reconcileManaged(
  subject: Subject<Managed>,
  sqlKind: SqlKind,
): Promise<number | void> {
  if (await subject.reportsPause()) return undefined;
  const { metadata, spec } = subject.object;
  if (
    subject.deleting &&
    !(subject.hasFinalizer(FINALIZER) && may(subject.object, 'Delete'))
  ) {
    return subject.removeFinalizer(FINALIZER);
  }
  const wait = (settledAt.get(metadata.uid) ?? 0) - Date.now();
  if (wait > 0) return wait;
  settledAt.delete(metadata.uid);

  const name = metadata.annotations?.[EXTERNAL_NAME] ?? metadata.name;
  const login = await subject.step(
    'CannotConnectToProvider',
    'connect failed',
    () => loginFor(subject),
  );
  const sql = <R>(
    verb: string,
    run: (db: Client, name: string, spec: ForProvider) => Promise<R>,
  ) =>
    subject.step(
      `Cannot${verb}ExternalResource`,
      `${verb.toLowerCase()} failed`,
      () => withPostgres(login, db => run(db, name, spec.forProvider ?? {})),
    );
  const exists = await sql('Observe', sqlKind.exists);

  if (subject.deleting) {
    // Another finalizer postpones the external delete.
    if (metadata.finalizers?.some(other => other !== FINALIZER))
      return undefined;
    if (exists) {
      await subject.mark([DELETING]);
      await sql('Delete', sqlKind.drop);
      await subject.event(
        'Normal',
        'DeletedExternalResource',
        'Successfully requested deletion of external resource',
      );
    }
    return subject.removeFinalizer(FINALIZER);
  }

  if (!subject.hasFinalizer(FINALIZER)) {
    await subject.patch({
      metadata: {
        finalizers: subject.finalizersWith(FINALIZER),
        annotations: { [EXTERNAL_NAME]: name },
      },
    });
  }
  const target = spec.writeConnectionSecretToRef;
  const publish = (details: Record<string, string>) =>
    subject.step(
      'CannotPublishConnectionDetails',
      'cannot publish connection details',
      () =>
        target
          ? publishConnection(subject.kube, subject.object, target, details)
          : false,
    );
  if (exists) {
    if (may(subject.object, 'Update') && (await needsNewPassword(subject))) {
      await publish({});
      await publish(await sql('Update', newPassword));
      await subject.kube.patchStatus(subject.object, {
        atProvider: { lastPasswordChange: now() },
      });
      return undefined;
    }
    // A provider sets Ready itself, without the generation.
    await subject.setConditions([AVAILABLE, subject.stamped(SYNCED)]);
    return undefined;
  }

  await subject.step('CannotObserveExternalResource', 'observe failed', () => {
    if (!may(subject.object, 'Create'))
      throw new Error('external resource does not exist');
  });
  if (conditionOf(subject.object, 'Ready')?.reason !== 'Creating') {
    await subject.mark([condition('Ready', false, 'Creating')]);
  }
  // A password is made only once, so first make sure that there is a place to keep it.
  await publish({});
  await publish((await sql('Create', sqlKind.create)) ?? {});
  settledAt.set(metadata.uid, Date.now() + SETTLE_MS);
  await subject.event(
    'Normal',
    'CreatedExternalResource',
    'Successfully requested creation of external resource',
  );
  await subject.patch({ metadata: { annotations: { [CREATED_AT]: now() } } });
  await subject.mark([SYNCED]);
  return SETTLE_MS;
}

/** Stands in for provider-sql: makes real roles, databases and grants. Of updates, it makes only a role's new password. */
export async function controlSql(runtime: Runtime): Promise<void> {
  for (const [kind, sqlKindOf] of Object.entries(SQL_KINDS)) {
    await runtime.control<Managed>({ apiVersion: SQL_API, kind }, subject =>
      reconcileManaged(subject, sqlKindOf(subject.object.spec.forProvider)),
    );
  }
}
