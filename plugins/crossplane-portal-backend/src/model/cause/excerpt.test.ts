import { node, unsynced } from '../testTrees';
import { diagnose } from './diagnose';
import { excerpt } from './excerpt';

const upjet = (text: string) =>
  `create failed: async create failed: failed to create the resource: [{0 ${text}  []}]`;
const ID = '5edaec05-73f3-4a22-8a3a-cf6ebe39610d';
const aws = (call: string, status: number, said: string) =>
  `operation error ${call}, https response error StatusCode: ${status}, RequestID: ${ID}, ${said}`;
const AZURE_SERVER = `creating Flexible Server (Subscription: "${ID}"\nResource Group Name: "shop"\nFlexible Server Name: "orders")`;
const RULE = '-'.repeat(80);

it.each([
  [
    'AWS',
    upjet(
      `creating RDS DB Instance (orders): ${aws('RDS: CreateDBInstance', 400, 'api error InvalidParameterCombination: Cannot find version 16.99 for postgres')}`,
    ),
    'create failed: creating RDS DB Instance (orders): InvalidParameterCombination: Cannot find version 16.99 for postgres',
  ],
  [
    'AWS, with a code and no text',
    upjet(
      `creating S3 Bucket (logs): ${aws('S3: CreateBucket', 409, 'HostID: aGVsbG8/d29ybGQ=, BucketAlreadyExists:')}`,
    ),
    'create failed: creating S3 Bucket (logs): BucketAlreadyExists',
  ],
  [
    'AWS, by its first SDK',
    upjet(
      `creating RDS DB Instance (orders): DBInstanceAlreadyExists: DB instance already exists\n\tstatus code: 400, request id: ${ID}`,
    ),
    'create failed: creating RDS DB Instance (orders): DBInstanceAlreadyExists: DB instance already exists',
  ],
  [
    'AWS, with the action in the middle of a long refusal',
    upjet(
      `creating RDS DB Instance (orders): ${aws('RDS: CreateDBInstance', 403, `api error AccessDenied: User: arn:aws:sts::123456789012:assumed-role/crossplane-provider-aws-production-eu-central-1/1719312345678901234 is not authorized to perform: rds:CreateDBInstance on resource: arn:aws:rds:eu-central-1:123456789012:db:orders because no identity-based policy allows the rds:CreateDBInstance action`)}`,
    ),
    'create failed: AccessDenied: User: …/1719312345678901234 is not authorized to perform: rds:CreateDBInstance on resource: …:orders because no identity-based policy allows the rds:CreateDBInstance action',
  ],
  [
    'AWS, one call within another',
    `connect failed: cannot initialize the Terraform plugin SDK async external client: cannot get terraform setup: cannot get account id: operation error STS: GetCallerIdentity, get identity: get credentials: failed to refresh cached credentials, ${aws('STS: AssumeRoleWithWebIdentity', 403, 'api error AccessDenied: Not authorized to perform sts:AssumeRoleWithWebIdentity')}`,
    'connect failed: cannot get account id: AccessDenied: Not authorized to perform sts:AssumeRoleWithWebIdentity',
  ],
  [
    'Google, with pages of details after the reason',
    `observe failed: cannot run refresh: refresh failed: Error when reading or editing SpannerInstance "orders": googleapi: Error 403: Cloud Spanner API has not been used in project shop before or it is disabled.\nDetails:\n[\n  {\n    "@type": "type.googleapis.com/google.rpc.Help",\n${'    "links": [],\n'.repeat(40)}  }\n]\n, accessNotConfigured`,
    'observe failed: Error when reading or editing SpannerInstance "orders": Cloud Spanner API has not been used in project shop before or it is disabled',
  ],
  [
    'Google, with a word for the reason',
    upjet(
      'Error, failed to create instance orders: googleapi: Error 400: Invalid request: Invalid Tier (db-huge) for (ENTERPRISE_PLUS) Edition., invalid',
    ),
    'create failed: Error, failed to create instance orders: Invalid request: Invalid Tier (db-huge) for (ENTERPRISE_PLUS) Edition',
  ],
  [
    'Azure',
    upjet(
      `${AZURE_SERVER}: performing Create: unexpected status 400 (400 Bad Request) with error: ParameterOutOfRange: The value of the 'Version' should be in: [13,14,15,16].`,
    ),
    "create failed: creating Flexible Server (orders): ParameterOutOfRange: The value of the 'Version' should be in: [13,14,15,16]",
  ],
  [
    'Azure, by autorest',
    upjet(
      `${AZURE_SERVER}: servers.ServersClient#Create: Failure responding to request: StatusCode=404 -- Original Error: autorest/azure: Service returned an error. Status=404 Code="ResourceGroupNotFound" Message="Resource group 'shop' could not be found."`,
    ),
    "create failed: creating Flexible Server (orders): ResourceGroupNotFound: Resource group 'shop' could not be found",
  ],
  [
    'Azure, with the whole reply',
    `PUT https://management.azure.com/subscriptions/${ID}/resourceGroups/shop\n${RULE}\nRESPONSE 409: 409 Conflict\nERROR CODE: StorageAccountAlreadyTaken\n${RULE}\n{\n  "error": {\n    "code": "StorageAccountAlreadyTaken",\n    "message": "The name \\"logs\\" is already taken."\n  }\n}\n${RULE}\n`,
    'StorageAccountAlreadyTaken: The name "logs" is already taken',
  ],
  [
    'a reply in JSON',
    upjet(
      'error creating instance: Bad request with: [POST https://rds.example.org/v3/instances], error message: {"error_code":"DBS.280241","error_msg":"Invalid storage type."}',
    ),
    'create failed: error creating instance: Bad request with: [POST https://rds.example.org/v3/instances], error message: DBS.280241: Invalid storage type',
  ],
  [
    'two diagnostics',
    'async update failed: failed to update the resource: [{0 size is too small  [{{} size}]} {0 zone is unknown  []}]',
    'update failed: size is too small; zone is unknown',
  ],
  [
    'provider-terraform',
    `observe failed: cannot diff (i.e. plan) Terraform configuration: Terraform encountered an error. Summary: Unsupported argument. To see the full error run: echo "${'H4sI'.repeat(200)}" | base64 -d | gunzip`,
    'observe failed: cannot diff (i.e. plan) Terraform configuration: Unsupported argument',
  ],
  [
    'Kubernetes',
    'create failed: cannot create object: Deployment.apps \\"web\\" is invalid: spec.replicas: Invalid value: -1',
    'create failed: cannot create object: Deployment "web" is invalid: spec.replicas: Invalid value: -1',
  ],
  [
    'an API group',
    'ClusterProviderConfig.postgresql.sql.m.crossplane.io "absent" not found',
    'ClusterProviderConfig "absent" not found',
  ],
  [
    'nothing that is known',
    'dial tcp db.example.org:5432: connection refused.',
    'dial tcp db.example.org:5432: connection refused',
  ],
  [
    'a plan that Terraform refuses',
    'observe failed: cannot run plan: plan failed: Instance cannot be destroyed',
    'observe failed: cannot run plan: plan failed: Instance cannot be destroyed',
  ],
  ['nothing but a step', 'create failed: ', 'create failed'],
])('quotes the part that helps of %s', (_, message, quote) => {
  expect(excerpt(message)).toBe(quote);
});

it('cuts no character in two', () => {
  expect(excerpt(`a${'😀'.repeat(400)}b`)).toMatch(/^a(😀)+ … (😀)+b$/u);
});

const causeOf = (message: string) =>
  diagnose(
    node('composite', {}, node('managed', { conditions: [unsynced(message)] })),
    { now: 0, blockers: [] },
  )?.cause;

it('keeps the root of an error that is too long for the index', () => {
  expect(
    causeOf(`create failed: ${'a plan, '.repeat(5000)}: the disk is full`)
      ?.message,
  ).toContain('the disk is full”');
});

it.each([
  [
    'requester',
    'creating Service Quota (x)',
    'InvalidParameterValue: Invalid value for VisibilityTimeout',
  ],
  [
    'platform',
    'creating Request Validator (x)',
    'ExpiredToken: The request must be signed again',
  ],
])('finds the %s to act by what the cloud said', (actor, context, said) => {
  expect(
    causeOf(upjet(`${context}: ${aws('X: Create', 400, `api error ${said}`)}`))
      ?.actor,
  ).toBe(actor);
});
