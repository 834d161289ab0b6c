import {
  causeCodes,
  type Cause,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import { renderText } from './__testUtils__/renderText';
import { causeMessages, nextStepMessages } from './reasons/causes';
import { useCauseText, useCauseTitle } from './useCauseText';

const message = 'The sentence of the backend.';

function textOf(code: string, actor: Cause['actor'], more = {}) {
  const params = { kind: 'Database', name: 'orders', ...more };
  return renderText(useCauseText)({ code, actor, message, params });
}

it.each(causeCodes)('has a title, a sentence and a next step for %s', code => {
  expect(renderText(useCauseTitle)(code)).toMatch(/^[A-Z]\w*( \w+){1,4}$/);
  const specifics = { part: 'db', step: 'render', config: 'default' };
  const { sentence, nextStep } = textOf(code, 'platform', specifics);
  expect(sentence).not.toBe(message);
  expect(sentence).toMatch(/^[A-Z][^.{]+\.$/);
  expect(nextStep).toMatch(/^Ask the platform team [^.{]+\.$/);
  expect(textOf(code, 'nobody', specifics).nextStep).toBeUndefined();
});

it('uses no jargon and no quotation marks', () => {
  const texts = [...Object.values(causeMessages), nextStepMessages].flatMap(
    group => Object.values<string>(group),
  );
  expect(
    texts.filter(text =>
      /\b(XR|Composition|spec|manifest|composed|Crossplane)s?\b|["“]/i.test(
        text,
      ),
    ),
  ).toEqual([]);
});

it("gives the object's own words apart, and the step of whoever must act", () => {
  const quote = 'size "{{name}}" is not valid';
  expect(textOf('child-error', 'requester', { quote })).toEqual({
    sentence: 'Its part Database orders reports an error.',
    quote,
    nextStep:
      'Read what it reports, and change the setting that this is about.',
  });
  expect(textOf('no-composition', 'platform', { quote }).quote).toBeUndefined();
});

it('tells apart what holds up a deletion', () => {
  const held = (params: object) => textOf('deletion-held', 'requester', params);
  expect(held({ case: 'pause' })).toEqual({
    sentence: 'The deletion is held up, since Database orders is paused.',
    nextStep: 'Resume it when you want it to go on.',
  });
  expect(held({ case: 'usage', usage: 'keep' }).nextStep).toBe(
    'If it should go, remove the Usage keep that protects it.',
  );
  expect(
    held({ case: 'usage', usage: 'keep', user: 'App shop' }).nextStep,
  ).toContain('first delete App shop');
  expect(held({ case: 'from-a-later-version' }).sentence).toBe(
    'The deletion is held up at Database orders.',
  );
});

it("keeps the backend's sentence for an unknown code, or without its params", () => {
  expect(textOf('constructor', 'platform')).toEqual({ sentence: message });
  expect(textOf('failing-function', 'platform')).toEqual({ sentence: message });
  expect(renderText(useCauseTitle)('constructor')).toBeUndefined();
  expect(renderText(useCauseTitle)(undefined)).toBeUndefined();
});
