import {
  fillIn,
  placeholdersIn,
  refusal,
  refusalSentences,
  reword,
  type RefusalCode,
} from '.';
import { sentencesByTopic } from './sentences';

const forbidden = refusal('not-allowed', {
  action: refusal('action-delete'),
  scope: refusal('scope-namespace', { namespace: 'shop' }),
  reason: 'Ask first.',
});

describe('refusal', () => {
  it('has no params where its sentence has no placeholder', () => {
    expect(refusal('required')).toStrictEqual({
      code: 'required',
      message: 'Required.',
    });
  });

  it('takes a value as text', () => {
    const cluster = '{{offering}} $& $$';
    expect(refusal('no-such-offering', { cluster, offering: 1 })).toEqual({
      code: 'no-such-offering',
      message: 'The cluster {{offering}} $& $$ has no offering named 1',
      params: { cluster, offering: '1' },
    });
  });

  it('keeps only what its sentence shows', () => {
    const given = { name: 'orders', password: 'hunter2' };
    expect(refusal('being-deleted', given).params).toEqual({ name: 'orders' });
  });

  it('flattens the refusals that it is made of', () => {
    expect(forbidden).toEqual({
      code: 'not-allowed',
      message: 'You may not delete resources in the namespace shop. Ask first.',
      params: {
        action: 'delete resources',
        'action.code': 'action-delete',
        scope: 'in the namespace shop',
        'scope.code': 'scope-namespace',
        'scope.namespace': 'shop',
        reason: 'Ask first.',
      },
    });
  });
});

describe('reword', () => {
  const german: Partial<Record<RefusalCode, string>> = {
    'not-allowed': 'Du darfst {{scope}} keine {{action}}. {{reason}}',
    'action-delete': 'Ressourcen löschen',
    'scope-namespace': 'im Namespace {{namespace}}',
  };
  const inGerman = (refused: Parameters<typeof reword>[0]) =>
    reword(refused, (code, values) => fillIn(german[code] ?? '', values));

  it('reaches the sentences inside a sentence', () => {
    expect(inGerman(forbidden)).toBe(
      'Du darfst im Namespace shop keine Ressourcen löschen. Ask first.',
    );
  });

  it('keeps the English of an inner code that it does not know', () => {
    const params = { ...forbidden.params, 'scope.code': 'scope-region' };
    expect(inGerman({ ...forbidden, params })).toContain(
      'Du darfst in the namespace shop keine',
    );
  });

  it.each([
    { code: 'from-a-later-version' },
    { code: 'constructor' },
    { code: 20 },
    { code: 'scope-namespace' },
    { code: 'scope-namespace', params: null },
    { code: 'scope-namespace', params: { namespace: 1 } },
  ])('keeps the English of %j', coding => {
    expect(inGerman({ message: 'No.', ...coding })).toBe('No.');
  });
});

describe('the catalogue', () => {
  it('has each code once, in kebab case', () => {
    const codes = sentencesByTopic.flatMap(topic => Object.keys(topic));
    expect(codes).toEqual(Object.keys(refusalSentences));
    expect(codes.filter(code => !/^[a-z][a-z\d-]*$/.test(code))).toEqual([]);
  });

  it('has nothing that i18next or a nested refusal would read otherwise', () => {
    const unfit = Object.values(refusalSentences).filter(
      sentence =>
        placeholdersIn(sentence).includes('code') ||
        /\{\{|\$t\(/.test(fillIn(sentence, {})),
    );
    expect(unfit).toEqual([]);
  });
});
