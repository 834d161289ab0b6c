import { Fields, repoPath, State } from 'sandbox';
import { unique } from '../harness';

/** For backends that share a new PostgreSQL database, under the production config. */
export function replicaOptions({ postgres }: State, config: Fields) {
  const database = {
    prefix: `${unique('replicas').replace('-', '_')}_`,
    connection: { directory: null, ssl: false },
    // Two replicas of eight plugins share the sandbox's server with the other tests.
    knexConfig: { pool: { min: 0, max: 3 } },
  };
  return {
    config: [
      repoPath('examples/production/app-config.yaml'),
      { backend: { database } },
      config,
    ],
    env: {
      POSTGRES_HOST: postgres.host,
      POSTGRES_PORT: `${postgres.port}`,
      POSTGRES_USER: postgres.user,
      POSTGRES_PASSWORD: postgres.password,
    },
  };
}
