import type { CredentialProvider } from '@crossplane-portal/plugin-crossplane-portal-node';

/** Signs in as an OAuth client, to an identity provider whose tokens the cluster trusts. */
export function clientCredentials(client: {
  tokenUrl: string;
  clientId: string;
  clientSecret: string;
}): CredentialProvider {
  return {
    // The portal keeps the answer and asks again in time, so there is no cache here.
    async getCredential({ cluster, signal }) {
      const response = await fetch(client.tokenUrl, {
        method: 'POST',
        body: new URLSearchParams({
          grant_type: 'client_credentials',
          client_id: client.clientId,
          client_secret: client.clientSecret,
          audience: cluster,
        }),
        signal,
      });
      // Users see this message, so it leaves out the reply's body.
      if (!response.ok)
        throw new Error(`the identity provider answered ${response.status}`);
      const reply: { access_token: string; expires_in?: number } =
        await response.json();
      return {
        token: reply.access_token,
        expiresAt: reply.expires_in
          ? new Date(Date.now() + reply.expires_in * 1000)
          : undefined,
      };
    },
  };
}
