/*
 * A provider's error is wrapped by each layer that it passes: the cloud's SDK,
 * Terraform, upjet and Crossplane. This takes off what tells a reader nothing.
 * The patterns are bounded, since a message is anyone's text.
 */

/** Joined in this order, the parts read as one sentence. Each of the first two is empty or ends in ": ". */
export interface UnwrappedError {
  /** Such as "create failed: ". */
  step: string;
  /** What the provider was doing. */
  context: string;
  /** What the cloud said, or all the rest where no cloud's SDK is recognized. */
  root: string;
}

const STEP = /^(?:async )?((?:connect|observe|create|update|delete) failed: )/;

const NOISE: [RegExp, string?][] = [
  // Upjet and the Terraform CLI.
  [/\basync (?:create|update|delete) failed: /g],
  [/\bfailed to (?:observe|create|update|delete) the resource: /g],
  [/\b(?:cannot run refresh: )?(?:refresh|apply|destroy) failed: /g],
  [
    /\b(?:read resource request|resource (?:creation|update|deletion) call) (?:failed|returned error diags): /g,
  ],
  [
    /\bcannot initialize the (?:Terraform plugin SDK|Terraform Plugin Framework|no-fork)(?: async)? external client: /g,
  ],
  [/\bcannot get terraform setup: /g],
  [/\bTerraform encountered an error\. Summary: /g],
  [/\.? To see the full error run: .*/g],
  // Terraform's diagnostics, as Go prints them: [{0 summary detail [path]}].
  [/ ?\[(?:\{\{\} [^\]]{0,200})?\]\} \{0 /g, '; '],
  [/\[\{0 | ?\[(?:\{\{\} [^\]]{0,200})?\]\}\]/g],
  // gRPC, and the trailers of the SDKs.
  [/\brpc error: code = (\w{1,30}) desc = /g, '$1: '],
  [/:? ?status code: \d{3}, request id: [\w-]{0,64}(?:, host id: \S{0,200})?/g],
  [/,? (?:Details|More details): (?:\[ ?\{|Reason: ).*/g],
  [
    /\.?, (?:invalid|forbidden|notFound|conflict|badRequest|required|alreadyExists|invalidParameter|invalidRequest|accessNotConfigured|failedPrecondition)$/,
  ],
  [/ (?:Trace|Correlation) ID: [\w-]{36}| Timestamp: [\d-]{10} [\d:]{8}Z/g],
  // Azure names a resource by all its scopes.
  [/ ?\(Subscription: [^)]{0,600}?"([^"]{1,200})"\)/g, ' ($1)'],
  // Kubernetes names a kind with its API group.
  [
    /\b([A-Za-z]\w{0,62})(?:\.[a-z0-9-]{1,63}){1,8}(?= \\?"[^"]{1,253}" (?:not found|is |already exists))/g,
    '$1',
  ],
];

/** Where an SDK's account of a call ends and the cloud's own words begin. */
const CALLS = [
  // AWS
  /\boperation error [\w -]{1,60}: \w{1,80}, (?:exceeded maximum number of attempts, \d{1,3}, )?(?:https response error StatusCode: \d{1,3}, (?:RequestID: [^,]{0,80}, )?(?:HostID: [^,]{0,200}, )?)?(?:api error )?/g,
  // Google
  /\bgoogleapi: Error \d{3}: /g,
  // Azure, in its three SDKs
  /(?:\bperforming \w{1,60}: )?\bunexpected status \d{3} (?:\([^)]{0,80}\) )?(?:received )?with (?:error|response): /g,
  /(?:\b[\w.]{1,120}#\w{1,60}: Failure \w{1,12} (?:to )?request: StatusCode=\d{1,3} -- Original Error: )?(?:autorest\/azure: Service returned an error\. Status=\S{1,5} )?(?=\bCode=")/g,
  /(?:\b(?:GET|PUT|POST|PATCH|DELETE) https:\S{1,2000} )?-{20,100} RESPONSE \d{3}: .{0,80}? ERROR CODE: \S{1,100} -{20,100} /g,
  /\bpolling failed: the Azure API returned the following error: Status: "\w{0,60}" /g,
];

function lastMatchOf(pattern: RegExp, text: string) {
  return [...text.matchAll(pattern)].at(-1);
}

/** A reply's `code` and `message`, as JSON or as Azure's SDKs print them. Of nested errors, the innermost is last. */
function fieldsOf(text: string): { at: number; said: string } | undefined {
  const message = lastMatchOf(
    /(?:"(?:message|error_msg|error_description)": ?|\bMessage(?:=|: ))"((?:[^"\\]|\\.){1,2000})"/g,
    text,
  );
  if (!message) return undefined;
  const code = lastMatchOf(
    /(?:"(?:code|error_code)": ?|\bCode(?:=|: ))"([\w.]{1,100})"/g,
    text.slice(0, message.index),
  )?.[1];
  const start = text.search(/\{ ?"|\b(?:Code|Message)(?:=|: )"/);
  return {
    at: Math.max(start, 0),
    said: code ? `${code}: ${message[1]}` : message[1],
  };
}

function plain(text: string): string {
  return text
    .replace(/\\{1,8}(?=")/g, '')
    .replace(/(?:\\r)?\\[nt]/g, ' ')
    .replace(/[“”]/g, '"')
    .replace(/ +/g, ' ')
    .replace(/[ :,.]{1,8}$/, '')
    .trim();
}

export function unwrapError(message: string): UnwrappedError {
  const line = message.replace(/\s+/g, ' ').trim();
  const [taken = '', step = ''] = STEP.exec(line) ?? [];
  const text = NOISE.reduce(
    (rest, [pattern, replacement = '']) => rest.replace(pattern, replacement),
    line.slice(taken.length),
  );

  const calls = CALLS.flatMap(pattern => [...text.matchAll(pattern)]);
  const starts = calls.map(({ index }) => index);
  const ends = calls.map(call => call.index + call[0].length);
  const before = calls.length ? text.slice(0, Math.min(...starts)) : '';
  const after = text.slice(Math.max(0, ...ends));
  const fields = fieldsOf(after);
  const context = plain(
    fields && !calls.length ? after.slice(0, fields.at) : before,
  );
  const root = plain(fields?.said ?? after);
  return root
    ? { step, context: context && `${context}: `, root }
    : { step: '', context: '', root: plain(line) };
}
