import { planSecrets } from './secretInputs';

const marked = { type: 'string', 'x-ui-widget': 'secret' };
const plan = (properties, paths, placement = { namespace: 'a' }) =>
  planSecrets(
    {
      placement: { ...placement, schema: { properties } },
      address: { name: 'shop' },
    },
    {
      spec: {},
      secretInputs: paths.map(path => ({
        path: ['spec', ...path],
        value: 'v',
      })),
    },
  );

describe('planSecrets', () => {
  it("fills in the reference, with the schema's default key", () => {
    const ref = {
      ...marked,
      type: 'object',
      properties: { name: {}, key: { default: 'token' } },
    };
    expect(
      plan({ auth: { properties: { tokenRef: ref } } }, [['auth', 'tokenRef']]),
    ).toMatchObject({
      spec: {
        auth: { tokenRef: { name: 'shop-auth-token-ref', key: 'token' } },
      },
      secrets: [{ name: 'shop-auth-token-ref', key: 'token', value: 'v' }],
    });
  });

  it('never gives two fields one Secret', () => {
    expect(
      plan({ dbPass: marked, db_pass: marked }, [['dbPass'], ['db_pass']]).spec,
    ).toEqual({ dbPass: 'shop-db-pass', db_pass: 'shop-db-pass.2' });
  });

  it('refuses a field given twice, and a resource without a namespace', () => {
    expect(() => plan({ a: marked }, [['a'], ['a']])).toThrow('not both');
    expect(() => plan({ a: marked }, [['a']], {})).toThrow('no namespace');
  });
});
