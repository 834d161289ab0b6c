import { unwrapError } from './unwrapError';

const MAX_QUOTE_LENGTH = 300;

/** A cloud's long name for a thing ends in its short one. */
function withShortIds(text: string): string {
  return text.replace(
    /\barn:aws[^\s'",]{1,600}|\/subscriptions\/[^\s'",]{1,600}/g,
    id => `…${id.slice(Math.max(id.lastIndexOf('/'), id.lastIndexOf(':')))}`,
  );
}

/** A cut never falls within a character. */
function ends(text: string, head: number, tail: number): string {
  const characters = [...text];
  return characters.length <= head + tail
    ? text
    : `${characters.slice(0, head).join('')} … ${characters.slice(-tail).join('')}`;
}

/** The part of a message that helps, as one line that is short enough for a sentence. */
export function excerpt(message: string): string {
  const { step, context, root } = unwrapError(message);
  const short = withShortIds(root);
  const fitting = [context + root, root, short].find(
    text => step.length + text.length <= MAX_QUOTE_LENGTH,
  );
  if (fitting) return step + fitting;
  // A cloud says first what is wrong. An error that is only wrapped has its root last.
  const third = MAX_QUOTE_LENGTH / 3;
  return context
    ? ends(step + short, 2 * third, third)
    : ends(step + short, third, 2 * third);
}
