export interface GitFile {
  path: string;
  text: string;
  /** The id of its blob. */
  sha: string;
}

/** Without `before` a file is created, and without `text` it is deleted. */
export interface FileChange {
  path: string;
  before?: GitFile;
  text?: string;
}

export interface NewBranch {
  name: string;
  base: string;
  /** The commit of `base` that the changes were made from. */
  parent: string;
  message: string;
  changes: FileChange[];
}

export interface HostedPullRequest {
  number: number;
  url: string;
  state: 'open' | 'merged' | 'closed';
  /** Absent for one from a fork, whose branch names anyone can choose. */
  branch?: string;
}

/** One repository. Every failure is a `GitHostError` or a `RateLimitError`. */
export interface GitHost {
  /** The id of a branch's latest commit. */
  head(branch: string): Promise<string>;
  read(path: string, commit: string): Promise<GitFile>;
  /** The paths of the files directly in a folder. */
  list(folder: string, commit: string): Promise<string[]>;
  /** Makes a branch with one new commit. */
  push(branch: NewBranch): Promise<void>;
  deleteBranch(name: string): Promise<void>;
  open(request: {
    branch: string;
    base: string;
    title: string;
    body: string;
  }): Promise<HostedPullRequest>;
  get(number: number): Promise<HostedPullRequest>;
  listOpen(base: string): Promise<HostedPullRequest[]>;
}

export function fileOperationOf({
  before,
  text,
}: FileChange): 'create' | 'update' | 'delete' {
  if (text === undefined) return 'delete';
  return before ? 'update' : 'create';
}
