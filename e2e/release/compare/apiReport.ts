import ts from 'typescript';
import { keyedBreaks } from './keyed';

const textOf = (node: ts.Node) => node.getText().replace(/\s+/g, ' ');

function statementsOf(report: string): ts.Statement[] {
  const code = /^```ts\n([^]*)^```$/m.exec(report)?.[1];
  if (!code) throw new Error('This is no API report');
  return ts
    .createSourceFile('api.d.ts', code, ts.ScriptTarget.Latest, true)
    .statements.filter(statement => !ts.isImportDeclaration(statement));
}

function nameOf(node: ts.Node): string {
  if (ts.isVariableStatement(node))
    return nameOf(node.declarationList.declarations[0]);
  if (ts.isExportAssignment(node)) return 'default';
  const { name } = node as ts.NamedDeclaration;
  return name ? textOf(name) : ts.SyntaxKind[node.kind];
}

/** Overloads share a name, and so may a type and a value. */
function byName(nodes: readonly ts.Node[]): Record<string, ts.Node[]> {
  return Object.groupBy(nodes, nameOf) as Record<string, ts.Node[]>;
}

/** Each released node must live on in one of today's. */
function survivalBreaks(
  olds: readonly ts.Node[],
  nows: readonly ts.Node[],
  at: string,
): string[] {
  return olds.flatMap(
    old =>
      nows
        .map(now => nodeBreaks(old, now, at))
        .sort((a, b) => a.length - b.length)[0],
  );
}

const membersOf = (node: ts.Node): readonly ts.Node[] =>
  ts.isTypeLiteralNode(node) ||
  ts.isInterfaceDeclaration(node) ||
  ts.isClassDeclaration(node) ||
  ts.isEnumDeclaration(node)
    ? node.members
    : [];

const parametersOf = (node: ts.Node): readonly ts.ParameterDeclaration[] =>
  ts.isFunctionLike(node) ? node.parameters : [];

function childrenOf(node: ts.Node, without: readonly ts.Node[]): ts.Node[] {
  const children: ts.Node[] = [];
  node.forEachChild(child => void children.push(child));
  return children.filter(child => !without.includes(child));
}

/** What a node says besides its children. API Extractor numbers names that clash, as in `JSX_2`. */
function ownTextOf(node: ts.Node): string {
  if (ts.isIdentifier(node)) return node.text.replace(/_\d+$/, '');
  if (ts.isTypeOperatorNode(node)) return ts.SyntaxKind[node.operator];
  return 'text' in node ? String(node.text) : '';
}

/** One more tag is an addition. One more type, such as `undefined`, is a change. */
const isTag = (type: ts.TypeNode) =>
  ts.isTypeLiteralNode(type) ||
  (ts.isLiteralTypeNode(type) && ts.isStringLiteral(type.literal));

function nodeBreaks(old: ts.Node, now: ts.Node, at: string): string[] {
  const changed = () => [`${at}: went from ${textOf(old)} to ${textOf(now)}`];
  if (old.kind !== now.kind || ownTextOf(old) !== ownTextOf(now))
    return changed();

  if (ts.isUnionTypeNode(old) && ts.isUnionTypeNode(now)) {
    const [before, after] = [old, now].map(
      ({ types }) => types.filter(type => !isTag(type)).length,
    );
    return after > before
      ? changed()
      : survivalBreaks(old.types, now.types, at);
  }

  const newOptionalParameters = parametersOf(now)
    .slice(parametersOf(old).length)
    .filter(({ questionToken }) => questionToken);
  const olds = childrenOf(old, membersOf(old));
  const nows = childrenOf(now, [...membersOf(now), ...newOptionalParameters]);
  if (olds.length !== nows.length) return changed();
  return [
    ...olds.flatMap((child, i) => nodeBreaks(child, nows[i], at)),
    ...keyedBreaks(
      byName(membersOf(old)),
      byName(membersOf(now)),
      `${at}.`,
      survivalBreaks,
    ),
  ];
}

/** The exports and members of a released API report that today's has removed or changed. */
export function apiReportBreaks(released: string, today: string): string[] {
  const [old, now] = [released, today].map(statementsOf).map(byName);
  return keyedBreaks(old, now, '', survivalBreaks);
}
