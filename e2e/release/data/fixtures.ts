import { test as base } from '../../harness';
import { DatabaseKind, emptyDatabases } from './databases';
import { Deployment } from './Deployment';

export const test = base.extend<{
  kind: DatabaseKind;
  /** With empty databases, namespaces and repository, and no backend yet. */
  deployment: Deployment;
}>({
  kind: ['sqlite', { option: true }],
  async deployment(
    { kind, state, supervisor, cluster, scratch, extraBackend },
    use,
  ) {
    const databases = await emptyDatabases(kind, { state, supervisor });
    const deployment = new Deployment({
      kind,
      databases,
      state,
      cluster,
      scratch,
      extraBackend,
    });
    await deployment.prepare();
    await use(deployment);
    await deployment.stop();
  },
});
