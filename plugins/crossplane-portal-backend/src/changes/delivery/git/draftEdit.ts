/*
 * Works out what a change does to a repository's files. Once they are merged, the
 * repository still builds, and only the requested object differs, as requested.
 * Each draft is traced through the builds again to make sure, or else refused.
 */
import { posix } from 'node:path';
import {
  refusal,
  type JsonObject,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import type { Checkout } from '../../../git/files/Checkout';
import type { Files } from '../../../git/files/Files';
import { refuseInGit } from '../../../git/files/refusal';
import type { FileChange } from '../../../git/hosts/GitHost';
import { Survey } from '../../../git/layout/Survey';
import type { ManifestEdit } from '../../../model/ManifestEdit';
import { folderOf, isWithin } from '../../../model/pathPattern';
import { draftCreate } from './drafts/draftCreate';
import { draftDelete } from './drafts/draftDelete';
import { draftUpdate } from './drafts/draftUpdate';
import type { Drafted } from './drafts/recheck';

export interface DraftedFiles extends Pick<Drafted, 'warnings' | 'amended'> {
  type: 'changes';
  changes: FileChange[];
  /** The file that a reviewer should look at first. */
  path: string;
  /** The object as Git has it, and as it will. Neither is redacted. */
  before?: JsonObject;
  after?: JsonObject;
}

/** `in-git`: Git has an object of that name (create), has those values (update) or lacks the object (delete). */
export type DraftedEdit = DraftedFiles | { type: 'in-git' };

function draft(
  survey: Survey,
  edit: ManifestEdit,
): Promise<Drafted | undefined> {
  switch (edit.action) {
    case 'create':
      return draftCreate(survey, edit.manifest);
    case 'update':
      return draftUpdate(survey, edit);
    default:
      return draftDelete(survey);
  }
}

/** A link would carry a change into a build that was not traced. */
function refuseLinked(files: Files, changes: FileChange[]): void {
  for (const link of files.symlinks()) {
    const target = posix
      .join(folderOf(link.path), link.text)
      .replace(/\/$/, '');
    const reached = changes.find(({ path }) => isWithin(path, target));
    if (reached)
      refuseInGit(
        refusal('file-linked', { link: link.path, path: reached.path }),
      );
  }
}

/** Drafts an edit on one commit, or throws why it cannot be made there. */
export async function draftEdit(
  checkout: Pick<Checkout, 'files'>,
  edit: ManifestEdit,
): Promise<DraftedEdit> {
  const survey = await Survey.of(await checkout.files(edit.place.root), edit);
  const drafted = await draft(survey, edit);
  if (!drafted) return { type: 'in-git' };
  const { files, ...rest } = drafted;
  const changes = files.changes();
  refuseLinked(files, changes);
  return {
    type: 'changes',
    changes,
    path: changes[0].path,
    ...rest,
  };
}

/** Drafts edits one on top of the other, for one commit. `drafted` are those that Git does not have already. */
export async function draftEdits(
  checkout: Pick<Checkout, 'files'>,
  edits: ManifestEdit[],
): Promise<{ changes: FileChange[]; drafted: ManifestEdit[] }> {
  const committed = new Map<string, Files>();
  const changes = new Map<string, FileChange>();
  async function files(root: string) {
    const read = committed.get(root) ?? (await checkout.files(root));
    committed.set(root, read);
    return [...changes.values()].reduce((sofar, one) => sofar.with(one), read);
  }
  const drafted = [];
  for (const edit of edits) {
    const result = await draftEdit({ files }, edit);
    if (result.type === 'in-git') continue;
    drafted.push(edit);
    for (const change of result.changes) {
      const { before } = changes.get(change.path) ?? change;
      changes.set(change.path, { ...change, before });
    }
  }
  return { changes: [...changes.values()], drafted };
}
