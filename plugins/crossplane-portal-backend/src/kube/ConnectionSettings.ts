/** The keys of a cluster's config that say how to reach its API server. */
export interface ConnectionSettings {
  name: string;
  kubeconfig?: string;
  context?: string;
  inCluster?: boolean;
  url?: string;
  token?: string;
  credentialProvider?: string;
  caData?: string;
  caFile?: string;
  skipTLSVerify?: boolean;
  requestTimeoutSeconds: number;
  watchSilenceSeconds: number;
}
