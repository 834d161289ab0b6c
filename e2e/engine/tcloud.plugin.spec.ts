import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { readManifests, refTo, userPath } from 'sandbox';
import { eventually, expect, test, verdicts } from './objects';

const { TCLOUD_CRD_DIR } = process.env;
const COMPOSED_KINDS =
  /^(vpc|compute|rds)\.opentelekomcloud\.m\..*_(vpcv1|subnetv1|secgroupv2|instancev3)s\.yaml$/;

test("the T Cloud Composition fits the provider's schemas", async ({
  objects,
  cluster,
  scratch,
  state,
}) => {
  test.skip(!TCLOUD_CRD_DIR, 'TCLOUD_CRD_DIR is not set');
  test.skip(
    state.engine !== 'crossplane' || !state.postgres,
    'Needs real Crossplane in the sandbox, where no cloud is charged',
  );
  const dir = userPath(TCLOUD_CRD_DIR);
  const files = readdirSync(dir).filter(file => COMPOSED_KINDS.test(file));
  expect(files, `the provider's CRDs in ${dir}`).toHaveLength(4);
  // They stay: Crossplane stalls for two minutes if a kind goes just as it starts to watch it.
  for (const crd of readManifests(...files.map(file => join(dir, file)))) {
    await objects.until(
      await cluster.apply(crd),
      'Established',
      'True InitialNamesAccepted',
    );
  }

  // Crossplane applies on the server, which refuses unknown fields as well as invalid ones.
  const spec = {
    availabilityZone: 'eu-de-02',
    flavor: 'large',
    size: 255,
    crossplane: { compositionRef: { name: 'dbinstance-tcloud' } },
  };
  const xr = await objects.until(
    await scratch.example('dbinstance', spec),
    'Synced',
    'True ReconcileSuccess',
  );
  const { connection, ...managed } = await objects.parts(xr);
  const { vpc, subnet, instance, 'security-group': group } = managed;
  expect(Object.values(managed).map(part => part.metadata.namespace)).toEqual(
    Array(4).fill('team-a'),
  );
  await expect(
    cluster.apply({
      ...refTo(vpc, vpc.metadata.name, 'team-a'),
      spec: { forProvider: { typo: 1 } },
    }),
  ).rejects.toThrow('field not declared in schema');

  const own = { matchControllerRef: true };
  expect(subnet.spec.forProvider.vpcIdSelector).toEqual(own);
  expect(group.spec.forProvider.rule).toEqual([
    {
      ipProtocol: 'tcp',
      fromPort: 5432,
      toPort: 5432,
      cidr: vpc.spec.forProvider.cidr,
    },
  ]);
  expect(instance.spec.forProvider).toEqual({
    name: expect.stringMatching(/^orders-[0-9a-f]{12}$/),
    availabilityZone: ['eu-de-02'],
    flavor: 'rds.pg.n1.2xlarge.2',
    db: [
      {
        type: 'PostgreSQL',
        version: '15',
        port: 5432,
        passwordSecretRef: { name: connection.metadata.name, key: 'password' },
      },
    ],
    volume: [{ type: 'CLOUDSSD', size: 260 }],
    backupStrategy: [{ startTime: '01:00-02:00', keepDays: 7 }],
    vpcIdSelector: own,
    subnetIdSelector: own,
    computeSecurityGroupIdSelector: own,
    tags: { team: 'team-a', 'managed-by': 'crossplane' },
  });
  expect(verdicts(xr).Ready).toBe('False Creating');

  // No provider runs, so report what it would.
  const { password } = (await objects.secret(connection.metadata.name)).values;
  const conditions = [
    {
      type: 'Ready',
      status: 'True',
      reason: 'Available',
      lastTransitionTime: xr.metadata.creationTimestamp,
    },
  ];
  await cluster.patchStatus(instance, {
    atProvider: { privateIps: ['192.168.0.7'] },
  });
  await Promise.all(
    Object.values(managed).map(part =>
      cluster.patchStatus(part, { conditions }),
    ),
  );
  await objects.ready(xr);
  await eventually(
    async () => (await objects.secret(connection.metadata.name)).values,
  ).toEqual({
    endpoint: '192.168.0.7',
    port: '5432',
    username: 'root',
    password,
    database: 'postgres',
  });
});
