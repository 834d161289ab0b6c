/*
 * What the plugin's own packages share. It is left out of the published types, so it may change in
 * any release. What adopters may use is named in `index.ts`.
 */

export * from './actions';
export * from './cel';
export * from './client';
export * from './entityName';
export * from './hints';
export * from './names';
export * from './offeringTitle';
export * from './pageLinks';
export * from './permissions';
export * from './previewSummary';
export * from './price';
export * from './refusals';
export * from './resourceMatcher';
export * from './schema';
export * from './wire';
export * from './yaml';
