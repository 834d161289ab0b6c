/*
 * Why the portal says no. The backend and the form make each English sentence from the catalogue
 * in `sentences`, and the frontend translates from the same one, so a code and its sentence cannot
 * drift apart.
 */

export { fillIn, placeholdersIn } from './placeholders';
export {
  isRefusalCode,
  refusal,
  type Refusal,
  type RefusalCode,
} from './refusal';
export { refusalSentences } from './sentences';
export { reword } from './reword';
