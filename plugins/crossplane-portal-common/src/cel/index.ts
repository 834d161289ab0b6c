/*
 * The one way in which the portal runs CEL, in the backend and the browser alike. The library is
 * large, so a page reaches this folder only through `import()`.
 */

export {
  compileExpression,
  type Compiled,
  type Evaluation,
  type Expression,
} from './compileExpression';
export { celInputOf } from './celInputOf';
export { evaluateJson, timeInputOf, type JsonEvaluation } from './evaluateJson';
export { shownSpecInput } from './shownSpecInput';
