import { shareSandbox } from '../shareSandbox';

export default function globalSetup() {
  return shareSandbox((session, options) => session.startClusters(options));
}
