import { z } from 'zod';
import { annotationsPage } from './annotationsPage';
import { configPage, type KeySchema } from './configPage';
import { routesPage } from './routesPage';

describe('the page of config keys', () => {
  const text = (description?: string) => ({ type: 'string', description });
  const keys = (properties: Record<string, KeySchema>) => ({ properties });

  it('gives a list of entries its own section, and marks its keys', () => {
    const entry = {
      ...keys({ token: { ...text('A | B.'), visibility: 'secret' } }),
      required: ['token'],
    };
    const description = 'Hosts. See docs/gitops.md#delivery.';
    expect(
      configPage([keys({ hosts: { description, items: entry } })]),
    ).toContain(
      [
        '## `hosts[]`\n',
        'Hosts. See [gitops.md](../gitops.md#delivery).\n',
        '| Key | Type | Meaning |',
        '| --- | --- | --- |',
        '| `token` | string | **Required.** **Secret.** A \\| B. |',
      ].join('\n'),
    );
  });

  it('lists a key of two packages once, if they agree', () => {
    const one = keys({ path: text('One.') });
    expect(configPage([one, one]).match(/`path`/g)).toHaveLength(1);
    expect(() => configPage([one, keys({ path: text('Two.') })])).toThrow(
      'disagree about crossplanePortal.path',
    );
  });

  it('names a key that has no comment', () => {
    const limits = { ...keys({ rate: text() }), description: 'Limits.' };
    expect(() => configPage([keys({ limits })])).toThrow(
      'crossplanePortal.limits.rate needs a doc comment',
    );
  });
});

describe('the page of routes', () => {
  it('gives the inputs, statuses and limit of a route', () => {
    expect(
      routesPage({
        paint: {
          method: 'POST',
          path: '/changes/:id/paint',
          summary: 'Paint it',
          query: z.object({ dryRun: z.stringbool().optional() }),
          body: z.object({ colour: z.string(), coats: z.number().default(1) }),
          response: z.object({}),
          status: { proposed: 202 },
          limit: 'write',
        },
      }),
    ).toContain(
      '| `POST /changes/{id}/paint` | Paint it. | Query: `dryRun`. Body: **`colour`**, `coats`. | 200 or 202 | `write` | `paint` |',
    );
  });
});

describe('the page of annotations', () => {
  const pageOf = (comment: string) =>
    annotationsPage({
      names: `const annotations = {\n${comment}\na: 'crossplane-portal.io/a' };
        /** On a Pod: Third. */
        const B_LABEL = 'crossplane-portal.io/b';`,
      hints: `interface S {\n/** Fourth. */\n'x-ui-c'?: number }`,
    });

  it('lists a name under each place that it goes on', () => {
    const rows = pageOf(
      '/**\n * On an XRD: First.\n *\n * On a Pod: Second.\n */',
    ).match(/^(## On|\| `).*/gm);
    expect(rows).toEqual([
      '## On an XRD',
      '| `crossplane-portal.io/a` | Annotation | First. |',
      '## On a Pod',
      '| `crossplane-portal.io/a` | Annotation | Second. |',
      '| `crossplane-portal.io/b` | Label | Third. |',
      '| `x-ui-c` | Fourth. |',
    ]);
  });

  it.each([
    ['', 'crossplane-portal.io/a needs a doc comment'],
    ['/** A name. */', 'crossplane-portal.io/a must start with its place'],
  ])('refuses the comment "%s"', (comment, message) => {
    expect(() => pageOf(comment)).toThrow(message);
  });
});
