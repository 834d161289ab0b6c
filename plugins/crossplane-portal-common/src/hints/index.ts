/*
 * The hints that hold CEL. The form and the backend both ask here, so they agree. Like `cel`, a
 * page reaches this folder only through `import()`.
 */

export {
  contextValueOf,
  contextValuesIn,
  type ContextValue,
} from './contextValues';
export { selectionsIn, unknownStepIn } from './selections';
export { conditionOf, hiddenPathsIn } from './visibility';
