import { GiteaApi, State } from 'sandbox';
import { expect } from '../harness';
import { Reviewer } from './Reviewer';

interface Pull {
  title: string;
  body: string;
  state: 'open' | 'closed';
  merged: boolean;
  head: { sha: string; ref: string };
}

/** The sandbox's repository, as a reviewer uses it. */
export class Repository implements Reviewer {
  private readonly api: GiteaApi;
  private readonly user: string;
  readonly url: string;

  constructor(gitea: NonNullable<State['gitea']>) {
    this.api = new GiteaApi(gitea);
    this.user = gitea.user;
    this.url = gitea.repository;
  }

  pull(url: string): Promise<Pull> {
    return this.call('GET', this.pathOf(url));
  }

  async pullsAbout(name: string): Promise<Pull[]> {
    const all = await this.call<Pull[]>('GET', 'pulls?state=all&limit=50');
    return all.filter(({ title }) => title.includes(name));
  }

  /** Gitea refuses until it has checked for conflicts, and until the portal has got to this one among the open requests. */
  async merge(url: string): Promise<void> {
    await expect(async () => {
      // A busy Gitea can answer with an error although it has merged, and then refuses every repeat.
      if ((await this.pull(url)).merged) return;
      await this.call('POST', `${this.pathOf(url)}/merge`, { Do: 'merge' });
    }).toPass({ timeout: 600_000 });
  }

  async setState(url: string, state: 'open' | 'closed'): Promise<void> {
    await this.call('PATCH', this.pathOf(url), { state });
  }

  async read(path: string, ref = 'main'): Promise<string | undefined> {
    const response = await fetch(
      `${this.api.login.url}/api/v1${this.root}/raw/${path}?ref=${ref}`,
      { headers: { authorization: `token ${this.api.login.token}` } },
    );
    return response.status === 404 ? undefined : response.text();
  }

  async write(
    files: Record<string, string | null>,
    branch = 'main',
  ): Promise<void> {
    const { tree } = await this.call<{ tree: { path: string; sha: string }[] }>(
      'GET',
      `git/trees/${(await this.tipOf(branch))!.id}?recursive=true`,
    );
    await this.call('POST', 'contents', {
      branch,
      files: Object.entries(files).map(([path, text]) => {
        const sha = tree.find(entry => entry.path === path)?.sha;
        return text === null
          ? { operation: 'delete', path, sha }
          : {
              operation: sha ? 'update' : 'create',
              path,
              sha,
              content: btoa(text),
            };
      }),
    });
  }

  async branchOf(url: string): Promise<string> {
    return (await this.pull(url)).head.ref;
  }

  async tipOf(branch: string) {
    try {
      const { commit } = await this.call<{
        commit: {
          id: string;
          message: string;
          author: { name: string; email: string };
        };
      }>('GET', `branches/${branch}`);
      return {
        ...commit,
        author: `${commit.author.name} <${commit.author.email}>`,
      };
    } catch (error) {
      if (String(error).includes('answered 404')) return undefined;
      throw error;
    }
  }

  async stateOf(url: string) {
    const { merged, state } = await this.pull(url);
    return merged ? 'merged' : state;
  }

  async commentsOn(url: string): Promise<string[]> {
    const reviews = await this.call<{ body: string }[]>(
      'GET',
      `${this.pathOf(url)}/reviews`,
    );
    return reviews.map(({ body }) => body);
  }

  async failCheck(url: string, context: string): Promise<void> {
    const { head } = await this.pull(url);
    await this.call('POST', `statuses/${head.sha}`, {
      context,
      state: 'failure',
    });
  }

  async review(
    url: string,
    review: 'requested' | 'approved' | 'rejected',
  ): Promise<void> {
    const pull = this.pathOf(url);
    await (review === 'requested'
      ? this.call('POST', `${pull}/requested_reviewers`, {
          reviewers: [this.user],
        })
      : this.call('POST', `${pull}/reviews`, {
          event: review === 'approved' ? 'APPROVED' : 'REQUEST_CHANGES',
          body: 'Reviewed.',
        }));
  }

  private get root() {
    return `/repos${new URL(this.url).pathname}`;
  }

  private pathOf(url: string) {
    return `pulls/${url.split('/').pop()}`;
  }

  private call<Reply>(method: string, path: string, body?: object) {
    return this.api.call<Reply>(method, `${this.root}/${path}`, body);
  }
}
