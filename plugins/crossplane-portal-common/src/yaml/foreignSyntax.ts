const COMMAND =
  /^\s*(\$ |(sudo|cat|tee|kubectl|oc|helm) (?!\s*:)|\w+ [^:'"]*<<)/;
const ACTION = /\{\{.*\}\}/;
const QUOTED = /"[^"]*"|'[^']*'/g;
const LONG = 500;

/**
 * Names what is often copied along with a manifest. It is asked only about text that has failed at
 * the line with index `failed`, since valid YAML may hold any of this as a string.
 */
export function foreignSyntaxIn(
  text: string,
  failed: number,
): { line: number; message: string } | undefined {
  // Cut, so that no pattern meets a long line.
  const lines = text.split('\n').map(line => line.slice(0, LONG));
  const first = lines.findIndex(line => /^\s*[^\s#]/.test(line));
  if (COMMAND.test(lines[first] ?? '')) {
    const message = lines[first].includes('<<')
      ? 'This is a shell command. Remove this line and the closing one, such as EOF.'
      : 'This is a shell command. Remove this line.';
    return { line: first, message };
  }
  if (lines[failed]?.trim() === 'EOF') {
    return {
      line: failed,
      message: 'EOF ends a shell command. Remove this line.',
    };
  }
  if (/^\s*\/[/*]/.test(lines[failed] ?? '')) {
    return {
      line: failed,
      message: 'A comment starts with #, not with a slash.',
    };
  }
  const action = [failed, failed - 1, first].find(
    index =>
      ACTION.test(
        lines[index]?.replace(QUOTED, '').replace(/(^|\s)#.*/, '') ?? '',
      ) &&
      (index === failed || /^\s*\{\{/.test(lines[index])),
  );
  return action === undefined
    ? undefined
    : {
        line: action,
        message:
          '{{ }} belongs to a template, such as a Helm chart. Render it first, as with helm template. If it is text, put it in quotes.',
      };
}
