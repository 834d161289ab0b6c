import {
  alternativesOf,
  checkLimits,
  isSensitive,
  labelOf,
  replaceSensitive,
  specField,
  validateName,
} from '.';

const text = { type: 'string' };

it.each([
  ['vpcId', 'VPC ID'],
  ['subnetIDs', 'Subnet IDs'],
  ['kmsKeyARN', 'KMS key ARN'],
  ['enableIPv6', 'Enable IPv6'],
  ['s3Bucket', 'S3 bucket'],
  ['email.incoming', 'Email incoming'],
  ['MAX_CONNECTIONS', 'Max connections'],
  ['größe', 'Größe'],
  ['constructor', 'Constructor'],
  ['$', '$'],
])('labels %s as "%s"', (key, label) => {
  expect(labelOf(key)).toBe(label);
});

it('orders by hint, then required, then plain fields before sections', () => {
  const properties = {
    a: { type: 'array', items: text },
    b: text,
    c: text,
    d: { ...text, 'x-ui-order': 10 },
    e: { ...text, 'x-ui-order': 2 },
  };
  const fields = specField({ properties, required: ['c'] }).children();
  expect(fields.map(field => field.key).join('')).toBe('edcba');
});

it.each([
  ['self.a__dash__b == oldSelf.a__dash__b', true],
  ['!has(oldSelf.a__dash__b) || oldSelf.a__dash__b == self.a__dash__b', true],
  ['self.c > 1 && self.a__dash__b == oldSelf.a__dash__b', true],
  ['self.force || self.a__dash__b == oldSelf.a__dash__b', false],
  ['self.a__dash__b >= oldSelf.a__dash__b', false],
])('takes the rule %s as a lock: %s', (rule, locked) => {
  const root = specField({
    properties: { 'a-b': text },
    'x-kubernetes-validations': [{ rule }],
  });
  expect(root.children()[0].immutable).toBe(locked);
});

it('offers a oneOf of required properties as a choice', () => {
  const root = specField({
    properties: { a: text, b: text, region: text },
    oneOf: [{ required: ['region', 'a'] }, { required: ['region', 'b'] }],
  });
  expect(alternativesOf(root).map(({ keys }) => keys)).toEqual([['a'], ['b']]);
});

describe('isSensitive', () => {
  it.each(
    'password DB_PASSWORD adminpassword hecToken clientSecret apiKey secretAccessKey privateKeyPem secretKey password2'.split(
      ' ',
    ),
  )('holds for %s', key => expect(isSensitive(key)).toBe(true));

  it.each(
    'name key secretName passwordKey passwordSecretRef existingSecret tokenUrl kmsKeyId hashKey bypass maxTokens'.split(
      ' ',
    ),
  )('does not hold for %s', key => expect(isSensitive(key)).toBe(false));

  it('listens to the schema', () => {
    const description = 'Name of the Secret to read';
    expect(isSensitive('dbSecret', { description })).toBe(false);
    expect(isSensitive('generatePassword', { type: 'boolean' })).toBe(false);
    expect(isSensitive('pin', { format: 'password' })).toBe(true);
    expect(isSensitive('token', { 'x-ui-widget': 'text' })).toBe(false);
  });

  it('reaches values that only their parent names', () => {
    const reference = { name: 'db', key: 'pw' };
    const spec = {
      password: { value: 'a', reference },
      passwords: { ann: 'b' },
      token: reference,
    };
    expect(replaceSensitive(undefined, spec, () => '?')).toEqual({
      password: { value: '?', reference },
      passwords: { ann: '?' },
      token: reference,
    });
  });

  it('reaches lists and name/value pairs without a schema', () => {
    const spec = { passwords: ['a'], env: [{ name: 'API_KEY', value: 'b' }] };
    expect(replaceSensitive(undefined, spec, () => undefined)).toEqual({
      passwords: [],
      env: [{ name: 'API_KEY' }],
    });
  });
});

it('explains a bad name and suggests a good one', () => {
  expect(validateName('my-db.1', 63)).toBeUndefined();
  expect(validateName('My_DB', 63)?.message).toMatch(/lowercase.*Try "my-db"/);
  expect(validateName('abcd-efgh', 5)?.message).toMatch(
    /at most 5.*Try "abcd"/,
  );
});

it('refuses what is too deep, too large or not exact', () => {
  const nested = depth => JSON.parse('['.repeat(depth) + ']'.repeat(depth));
  expect(checkLimits(nested(64))).toBeUndefined();
  expect(checkLimits(nested(65))).toMatch(/64 levels/);
  expect(checkLimits({ a: 'é'.repeat(600_000) })).toMatch(/1 MiB/);
  expect(checkLimits({ ids: [2 ** 53] })).toMatch(/ids\[0\].*exactly/);
});
