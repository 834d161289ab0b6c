import { createExtensionPoint } from '@backstage/backend-plugin-api';

/**
 * What the portal shows to an API server: a token, a client certificate, or both.
 *
 * @public
 */
export interface ClusterCredential {
  /** A bearer token. */
  token?: string;
  /** A certificate and its private key, each as PEM. */
  clientCertificate?: { cert: string; key: string };
  /** Without it, the credential is used until the API server refuses it. */
  expiresAt?: Date;
}

/**
 * The cluster for which a credential is wanted.
 *
 * @public
 */
export interface CredentialRequest {
  /** Its name under `crossplanePortal.clusters`. */
  cluster: string;
  /** Its API server. */
  url: string;
  /** The API server has refused the last credential, so do not answer from a cache. */
  refused: boolean;
  /** Aborted once the portal no longer waits for the answer. */
  signal: AbortSignal;
}

/**
 * Supplies the portal's own credential for a cluster.
 *
 * @public
 */
export interface CredentialProvider {
  /**
   * The portal keeps the answer, and asks again shortly before it expires or after a 401.
   * Requests that come together share one call, which may take the cluster's
   * `requestTimeoutSeconds`. An error's message is shown to signed-in users as the reason why
   * the cluster cannot be reached, so it must hold no secret.
   */
  getCredential(request: CredentialRequest): Promise<ClusterCredential>;
}

/**
 * Lets the portal connect to clusters with credentials from a source of your own.
 *
 * @public
 */
export interface CredentialExtensionPoint {
  /**
   * Adds a provider for the clusters whose `credentialProvider` is this name. A second one of
   * the same name stops the backend from starting.
   */
  addProvider(name: string, provider: CredentialProvider): void;
}

/**
 * The {@link CredentialExtensionPoint}, for a backend module of the plugin `crossplane-portal`.
 *
 * @public
 */
export const credentialExtensionPoint =
  createExtensionPoint<CredentialExtensionPoint>({
    id: 'crossplane-portal.credential',
  });
