/*
 * The Kubernetes plugin's real strategies and the clouds' real SDKs. Left alone, those would try
 * metadata addresses and public login hosts, so each is given one source, on loopback.
 */
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import {
  createMockDirectory,
  mockServices,
} from '@backstage/backend-test-utils';
import { ConfigReader } from '@backstage/config';
import { CredentialProviders } from '../config/credentialProviders';
import { readConfig } from '../config/readConfig';
import { connect, EchoServer, until } from '../kube/__testUtils__/EchoServer';
import {
  LOOPBACK,
  loopbackOnly,
  serve,
  skipAhead,
} from '../kube/__testUtils__/loopback';

jest.setTimeout(120_000);
loopbackOnly();
const dir = createMockDirectory();
let server: EchoServer;
let cloud: string;
let asked: string[];
let answer: (serial: number) => { status?: number; body: string | object };

beforeEach(async () => {
  server = await new EchoServer().start();
  asked = [];
  const port = await serve(
    createServer(async (request, reply) => {
      asked.push(decodeURIComponent(`${request.url} ${await text(request)}`));
      const { status = 200, body } = answer(asked.length);
      const xml = typeof body === 'string';
      reply
        .writeHead(status, {
          'Content-Type': xml ? 'text/xml' : 'application/json',
          'Metadata-Flavor': 'Google',
        })
        .end(xml ? body : JSON.stringify(body));
    }),
  );
  cloud = `http://${LOOPBACK}:${port}`;
  Object.assign(process.env, {
    HOME: dir.path,
    PATH: dir.path,
    AWS_ACCESS_KEY_ID: 'OWNKEY',
    AWS_SECRET_ACCESS_KEY: 'not-a-secret',
    AWS_REGION: 'eu-west-1',
    AWS_EC2_METADATA_DISABLED: 'true',
    AWS_ENDPOINT_URL: cloud,
    AWS_ENDPOINT_URL_STS: cloud,
    AZURE_TOKEN_CREDENTIALS: 'ManagedIdentityCredential',
    IDENTITY_ENDPOINT: `${cloud}/identity`,
    IDENTITY_HEADER: 'not-a-secret',
    GCE_METADATA_HOST: cloud,
    METADATA_SERVER_DETECTION: 'assume-present',
    GOOGLE_CLOUD_PROJECT: 'project',
  });
});

function borrow(entry: object, more = {}) {
  const { url, caData } = server;
  const listed = [{ name: 'Prod', url, caData, ...entry }];
  const rootConfig = new ConfigReader({
    kubernetes: {
      clusterLocatorMethods: [{ type: 'config', clusters: listed }],
      ...more,
    },
    crossplanePortal: { clusters: [{ name: 'a', kubernetesCluster: 'Prod' }] },
  });
  const { clusters } = readConfig(rootConfig);
  const [provider] = new CredentialProviders().of(clusters, {
    rootConfig,
    logger: mockServices.logger.mock(),
  });
  const { shown } = connect(clusters[0], provider);
  return async () => (await shown()).token;
}

describe('aws', () => {
  /** An EKS token is a signed URL, which only the cluster would call. */
  function signed(token: string) {
    const [prefix, url] = token.split('.');
    expect(prefix).toBe('k8s-aws-v1');
    const { searchParams } = new URL(Buffer.from(url, 'base64url').toString());
    return Object.fromEntries(searchParams);
  }

  it("signs with the backend's own keys, and anew before the token expires", async () => {
    const token = borrow({ authProvider: 'aws' });
    const first = await token();
    expect(signed(first)).toMatchObject({
      Action: 'GetCallerIdentity',
      'X-Amz-Credential': expect.stringMatching(/^OWNKEY\/\d+\/eu-west-1\/sts/),
      'X-Amz-SignedHeaders': 'host;x-k8s-aws-id',
    });
    // A signature is dated to the second, by a clock that `skipAhead` does not move.
    const second = new Date().getSeconds();
    await until(() => new Date().getSeconds() !== second);
    expect(await token()).toBe(first);
    skipAhead(150);
    await until(async () => (await token()) !== first);
    expect(asked).toEqual([]);
  });

  const role = 'arn:aws:iam::111122223333:role/portal';
  it.each([
    { authProvider: 'aws', assumeRole: role, externalId: 'ext' },
    {
      authMetadata: {
        'kubernetes.io/auth-provider': 'aws',
        'kubernetes.io/aws-assume-role': role,
        'kubernetes.io/aws-external-id': 'ext',
      },
    },
  ])('assumes the role of %j', async entry => {
    answer = () => ({
      body: `<AssumeRoleResponse><AssumeRoleResult><Credentials>
        <AccessKeyId>ROLEKEY</AccessKeyId><SecretAccessKey>x</SecretAccessKey>
        <SessionToken>session</SessionToken><Expiration>2100-01-01T00:00:00Z</Expiration>
        </Credentials></AssumeRoleResult><ResponseMetadata/></AssumeRoleResponse>`,
    });
    expect(signed(await borrow(entry)())).toMatchObject({
      'X-Amz-Credential': expect.stringMatching(/^ROLEKEY\//),
      'X-Amz-Security-Token': 'session',
    });
    expect(asked.at(-1)).toContain(`RoleArn=${role}`);
    expect(asked.at(-1)).toContain('ExternalId=ext');
  });
});

it('azure gets over a failure, and renews its token before it expires', async () => {
  const token = borrow({ authProvider: 'azure' });
  answer = () => ({
    status: 400,
    body: { message: 'No identity is assigned' },
  });
  await expect(token()).rejects.toThrow(
    /authProvider gave no credential.*No identity is assigned/s,
  );

  // Shorter than the time for which the SDK insists on a token of its cache.
  const expires_on = Math.round(Date.now() / 1000) + 280;
  answer = serial => ({
    body: { access_token: `azure-${serial}`, expires_on },
  });
  expect(await token()).toBe('azure-2');
  expect(asked[1]).toContain('resource=6dae42f8-4368-4678-94ff-3960e28e3630');
  skipAhead(150);
  await until(async () => (await token()) === 'azure-3');
});

describe('googleServiceAccount', () => {
  const authProvider = 'googleServiceAccount';
  beforeEach(() => {
    answer = serial => ({
      body: { access_token: `google-${serial}`, expires_in: 3600 },
    });
  });

  it('asks the metadata server, and again before the token can expire', async () => {
    const token = borrow({ authProvider });
    expect(await token()).toBe('google-1');
    expect(asked[0]).toContain('/service-accounts/default/token');
    skipAhead(150);
    await until(async () => (await token()) === 'google-2');
  });

  it('uses the credentials in the config', async () => {
    dir.setContent({ subject: 'from-the-pod' });
    const googleServiceAccountCredentials = JSON.stringify({
      type: 'external_account',
      audience: 'pool',
      subject_token_type: 'urn:ietf:params:oauth:token-type:jwt',
      token_url: `${cloud}/exchange`,
      credential_source: { file: dir.resolve('subject') },
    });
    const token = borrow({ authProvider }, { googleServiceAccountCredentials });
    expect(await token()).toBe('google-1');
    expect(asked[0]).toMatch(/^\/exchange .*subject_token=from-the-pod/);
  });

  it('stops the start for credentials that are not JSON, without quoting them', () => {
    expect(() =>
      borrow({ authProvider }, { googleServiceAccountCredentials: 'hunter2' }),
    ).toThrow(/kubernetesCluster: kubernetes.\w+ is not a string of JSON$/);
  });
});
