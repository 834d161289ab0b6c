import { HintFollower } from './HintFollower';

const text = { type: 'string' };
const schemaOf = (properties, more = {}) => ({
  type: 'object',
  properties,
  ...more,
});
const contextOf = (owner: string) => ({
  namespaceObject: null,
  owner,
  environment: '',
  user: '',
});

describe('values from context', () => {
  const schema = schemaOf({
    title: { ...text, 'x-ui-default': 'name' },
    payer: { ...text, 'x-ui-default': 'owner', 'x-ui-locked': true },
  });

  it('follow the context until the user changes or clears them, and always where locked', () => {
    const follower = new HintFollower(schema);
    const follow = (spec, name, owner?) =>
      follower.follow(spec, { name, context: owner && contextOf(owner) }).spec;
    expect(follow({}, '')).toEqual({});
    expect(follow({}, 'a')).toEqual({ title: 'a' });
    expect(follow({ title: 'a' }, 'ab', 'us')).toEqual({
      title: 'ab',
      payer: 'us',
    });
    expect(follow({ title: 'mine', payer: 'x' }, 'abc', 'they')).toEqual({
      title: 'mine',
      payer: 'they',
    });
    expect(follow({}, 'abcd')).toEqual({});
  });

  it('are not put into an edit', () => {
    const base = { payer: 'old' };
    const around = { base, context: contextOf('us') };
    expect(new HintFollower(schema).follow(base, around).spec).toBe(base);
  });
});

describe('conditional fields', () => {
  const schema = schemaOf({
    size: { ...text, default: 'small' },
    replicas: { type: 'integer', 'x-ui-visible-when': "spec.size == 'large'" },
    zones: { ...text, 'x-ui-visible-when': 'spec.replicas > 1' },
    typo: { ...text, 'x-ui-visible-when': 'spec.size ==' },
  });
  const large = { size: 'large', replicas: 2, zones: 'a', typo: 'x' };

  it('are not sent while hidden, with what hangs on them, and get their values back', () => {
    const follower = new HintFollower(schema);
    const small = follower.follow({ ...large, size: 'small' }, {});
    expect(small).toEqual({
      spec: { size: 'small', typo: 'x' },
      hidden: [['replicas'], ['zones']],
    });
    expect(follower.follow(small.spec, {}).spec).toBe(small.spec);
    expect(follower.follow({ ...small.spec, size: 'large' }, {})).toEqual({
      spec: large,
      hidden: [],
    });
  });

  it('keep the stored value in an edit', () => {
    const edited = { ...large, size: 'small', replicas: 5 };
    expect(
      new HintFollower(schema).follow(edited, { base: large }).spec,
    ).toEqual({
      ...large,
      size: 'small',
    });
  });

  it('stay where their condition names a field that the schema lacks', () => {
    const misspelt = schemaOf({
      limit: { type: 'boolean' },
      most: { type: 'integer', 'x-ui-visible-when': 'spec.limt' },
    });
    expect(new HintFollower(misspelt).follow({ most: 1 }, {})).toEqual({
      spec: { most: 1 },
      hidden: [],
    });
  });

  it('stay where they must be filled in', () => {
    const required = { ...schema, required: ['replicas'] };
    expect(
      new HintFollower(required).follow({ replicas: 1 }, {}).hidden,
    ).toEqual([['zones']]);
  });
});
