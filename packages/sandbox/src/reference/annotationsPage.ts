/*
 * Finds each name where it is defined. The doc comment of a label or an annotation has one
 * paragraph for each place that it goes on, which starts as in "On an XRD: ".
 */
import { readFileSync } from 'node:fs';
import ts from 'typescript';
import { repoPath } from '../system/paths';
import { code, page, prose, table } from './markdown';

const COMMON = 'plugins/crossplane-portal-common/src';

export interface NameSources {
  /** The text of the file that defines the labels and annotations. */
  names: string;
  /** The text of the file that declares the `x-ui-*` hints. */
  hints: string;
}

export const readNameSources = (): NameSources => ({
  names: readFileSync(repoPath(COMMON, 'names.ts'), 'utf8'),
  hints: readFileSync(repoPath(COMMON, 'wire/json.ts'), 'utf8'),
});

/** Each string in a file that starts with a prefix, with the doc comment of the declaration that it is in. */
function documented(source: string, prefix: string) {
  const found: { node: ts.StringLiteral; comment: string }[] = [];
  function visit(node: ts.Node) {
    if (ts.isStringLiteral(node) && node.text.startsWith(prefix)) {
      const doc = ts.getJSDocCommentsAndTags(node.parent).findLast(ts.isJSDoc);
      const comment = ts.getTextOfJSDocComment(doc?.comment);
      if (!comment) throw new Error(`${node.text} needs a doc comment.`);
      found.push({ node, comment });
    }
    ts.forEachChild(node, visit);
  }
  visit(ts.createSourceFile('source.ts', source, ts.ScriptTarget.Latest, true));
  return found;
}

function usesIn(source: string) {
  return documented(source, 'crossplane-portal.io/').flatMap(
    ({ node, comment }) => {
      const constant = ts.findAncestor(node, ts.isVariableDeclaration);
      const isLabel = /label/i.test(constant?.name.getText() ?? '');
      return comment.split(/\n\s*\n/).map(paragraph => {
        const [, place, meaning] = /^(On [^:]+): (.+)$/s.exec(paragraph) ?? [];
        if (!place)
          throw new Error(
            `Each paragraph about ${node.text} must start with its place, as in "On an XRD: ".`,
          );
        const kind = isLabel ? 'Label' : 'Annotation';
        return { place, row: [code(node.text), kind, prose(meaning)] };
      });
    },
  );
}

export function annotationsPage({ names, hints }: NameSources): string {
  const uses = usesIn(names);
  return page(
    'Annotations, labels and hints',
    "the common package's names.ts and wire/json.ts",
    [
      `These are the names that the portal reads and writes in a cluster and in the catalog. A resource here is an XR or a claim;
[Concepts](../concepts.md) explains the other terms. Kubernetes takes only text as a value, so put quotes around \`'true'\`
and numbers. [No release changes these names](../names.md).`,
      ...[...new Set(uses.map(({ place }) => place))].flatMap(place => [
        `## ${place}`,
        table(
          ['Name', 'Kind', 'Meaning'],
          uses.filter(use => use.place === place).map(({ row }) => row),
        ),
      ]),
      '## For access',
      `The annotation \`backstage.io/owner\` on a namespace names [the groups that own it](../configuration.md#owners). The label
\`crossplane-portal.io/aggregate-to-portal: 'true'\` on a ClusterRole adds its rules to [the portal's own role](../security.md).`,
      '## Hints in a schema',
      "A hint goes on a property of an XRD's schema, beside its `type`. [Forms](../forms.md) has an example.",
      table(
        ['Hint', 'Meaning'],
        documented(hints, 'x-ui-').map(({ node, comment }) => [
          code(node.text),
          prose(comment),
        ]),
      ),
    ],
  );
}
