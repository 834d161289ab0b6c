/*
 * All that crosses HTTP, as zod schemas from which the types are inferred. The backend, the client
 * and the OpenAPI document are built from these, so a change here is a change of the API.
 */

export * from './address';
export * from './authoring';
export * from './changes';
export * from './clusters';
export * from './connection';
export * from './cost';
export * from './costTotals';
export * from './diagnosis';
export * from './endpoints';
export * from './environments';
export * from './fleet';
export * from './history';
export * from './json';
export * from './offerings';
export * from './platform';
export * from './policy';
export * from './preview';
export * from './quota';
export * from './resources';
export * from './setup';
export * from './stream';
export * from './tasks';
export * from './terminal';
