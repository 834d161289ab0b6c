import { join } from 'node:path';
import {
  ClustersState,
  describeOwnCluster,
  installTeamsAndRbac,
  Kube,
  PORTAL_ACCOUNT,
  readState,
  repoPath,
  Session,
  SessionOptions,
  userPath,
  writeServiceAccountKubeconfig,
} from 'sandbox';

type Start = (
  session: Session,
  options: Pick<SessionOptions, 'ownCluster'>,
) => Promise<ClustersState>;

/** On the user's cluster too, tests act as its admin and the portal as the ServiceAccount that we ship. */
async function startOnOwnCluster(
  session: Session,
  kubeconfig: string,
  start: Start,
): Promise<ClustersState> {
  const { context, server } = describeOwnCluster(kubeconfig);
  console.log(`Testing against context ${context} (${server})`);
  const kube = new Kube(kubeconfig);
  await installTeamsAndRbac(kube);
  const portalKubeconfig = await writeServiceAccountKubeconfig(
    kube,
    join(session.dir, 'portal.kubeconfig'),
    {
      ...PORTAL_ACCOUNT,
      seconds: 4 * 3600,
    },
  );
  const state = await start(session, {
    ownCluster: { ...describeOwnCluster(portalKubeconfig), title: 'Local' },
  });
  return {
    ...state,
    clusters: [{ name: 'local', kubeconfig, portalKubeconfig }],
  };
}

/** Starts the one sandbox that the tests share, and tells the workers where it is. */
export async function shareSandbox(
  start: Start,
): Promise<(() => Promise<void>) | undefined> {
  const { E2E_REUSE, E2E_KUBECONFIG } = process.env;
  if (E2E_REUSE) {
    const state = readState();
    if (!state.postgres)
      throw new Error(
        'The running portal uses your own cluster. To run the tests there, set E2E_KUBECONFIG.',
      );
    process.env.E2E_STATE = JSON.stringify(state);
    return undefined;
  }

  const session = await Session.open(repoPath('.sandbox-e2e'), line =>
    console.log(`${line}...`),
  );
  try {
    const state = E2E_KUBECONFIG
      ? await startOnOwnCluster(session, userPath(E2E_KUBECONFIG), start)
      : await start(session, {});
    process.env.E2E_STATE = JSON.stringify(state);
  } catch (error) {
    await session.stop();
    throw error;
  }
  return () => session.stop();
}
