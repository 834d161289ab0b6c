import { execFileSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { KubeObject, Manifest } from 'sandbox';
import { child, childRefs, conditions, Size, xr, xrRef } from './objects';

/** etcd's limit for one transaction. */
const PUTS_AT_ONCE = 128;

function stored(manifest: Manifest) {
  const creationTimestamp = new Date().toISOString().replace(/\.\d+/, '');
  const given = { uid: randomUUID(), generation: 1, creationTimestamp };
  return {
    ...manifest,
    metadata: { ...manifest.metadata, ...given },
  } as KubeObject;
}

function put(object: KubeObject): string {
  const { apiVersion, kind, metadata } = object;
  const collection = `${apiVersion.split('/')[0]}/${kind.toLowerCase()}s`;
  const key = `/registry/${collection}/${metadata.namespace}/${metadata.name}`;
  return `put ${key} ${JSON.stringify(JSON.stringify(object))}\n`;
}

/** Stores ready resources as the API server would, less their `managedFields`, and many times faster. */
export function seedInEtcd(etcdctl: string, url: string, size: Size): void {
  const puts: string[] = [];
  const send = () =>
    execFileSync(
      etcdctl,
      ['--endpoints', url, '--command-timeout=60s', 'txn'],
      {
        // No conditions, the puts, and nothing to do otherwise.
        input: `\n${puts.splice(0, PUTS_AT_ONCE).join('')}\n\n`,
      },
    );
  for (let n = 0; n < size.xrs; n++) {
    const ref = xrRef(size, n);
    const status = { conditions: conditions(true) };
    const parent = stored({ ...xr(size, ref), status });
    const parts = childRefs(size, ref).map(part => stored(child(part, parent)));
    puts.push(...[parent, ...parts].map(put));
    if (puts.length >= PUTS_AT_ONCE) send();
  }
  send();
}
