import { shownLinesOf } from './revisionText';

const shown = (input: object) =>
  shownLinesOf({
    metadata: { labels: { 'crossplane.io/composition-hash': 'abc' } },
    spec: { revision: 7, pipeline: [{ input }] },
  }).map(line => line.trim());

describe('shownLinesOf', () => {
  it("shows a template line by line, without Crossplane's bookkeeping or a literal password", () => {
    const template = `
kind: Secret
stringData:
  login: plain-one
  url: {{ .observed.url }}
  mixed: plain-two{{ .observed.url }}
  encoded: {{ "plain-three" | b64enc }}
type: Opaque
---
kind: Role
spec:
  password: plain-four
  address: postgres://app:plain-five@db
  size: 3
`;
    const lines = shown({ inline: { template }, apiToken: 'plain-six' });
    expect(lines).toEqual(
      expect.arrayContaining([
        'login: [redacted]',
        'url: {{ .observed.url }}',
        'type: Opaque',
        'password: [redacted]',
        'size: 3',
      ]),
    );
    expect(lines.join('\n')).not.toMatch(/plain-|revision|abc/);
  });
});
