import { toError } from '@backstage/errors';
import type { GithubCredentialsProvider } from '@backstage/integration';
import { refusal } from '@crossplane-portal/plugin-crossplane-portal-common';
import { z } from 'zod';
import { coded, StatusError } from '../../model/errors';
import type { HostApi } from './GitHost';
import { githubStanding } from './githubStanding';
import {
  allPages,
  contentReply,
  pullReply,
  soleCommitReply,
  treeEntries,
  withSha,
} from './replies';
import { GitHostError, type Transport } from './Transport';

const PAGE_SIZE = 100;

type Fields = Record<string, unknown>;

export async function github(
  repository: string,
  access: { apiBaseUrl?: string; credentials: GithubCredentialsProvider },
  transport: Transport,
): Promise<HostApi> {
  const { Octokit } = await import('@octokit/core');
  const [owner, repo] = repository.split('/').slice(-2);
  const octokit = new Octokit({
    baseUrl: access.apiBaseUrl,
    userAgent: 'crossplane-portal',
    request: { fetch: transport.fetch },
  });
  // Asked each time, since an App's token lasts an hour.
  async function currentToken() {
    const { token } = await access.credentials
      .getCredentials({ url: repository })
      .catch(error => {
        throw coded(
          GitHostError,
          refusal('no-github-credentials', {
            repository,
            reason: toError(error).message,
          }),
        );
      });
    return token;
  }
  octokit.hook.before('request', async options => {
    const token = await currentToken();
    if (token) options.headers.authorization = `Bearer ${token}`;
  });
  octokit.hook.error('request', error => {
    throw error.cause instanceof StatusError ? error.cause : error;
  });

  /** `fields` fill the path's placeholders. The rest of them are the query or the body. */
  const send = (method: string, path: string, fields: Fields = {}) =>
    octokit.request(`${method} /repos/{owner}/{repo}/${path}`, {
      owner,
      repo,
      ...fields,
    });
  const read = async <Value>(
    schema: z.ZodType<Value>,
    path: string,
    fields?: Fields,
  ) => transport.parse(schema, (await send('GET', path, fields)).data);
  const post = async <Value>(
    schema: z.ZodType<Value>,
    path: string,
    fields: Fields,
  ) => transport.parse(schema, (await send('POST', path, fields)).data);
  const readAll = <Item>(
    schema: z.ZodType<Item[]>,
    path: string,
    fields?: Fields,
  ) =>
    allPages(PAGE_SIZE, async page => {
      const { data, headers } = await send('GET', path, {
        ...fields,
        per_page: PAGE_SIZE,
        page,
      });
      return { items: transport.parse(schema, data), link: headers.link };
    });

  return {
    async gitLogin() {
      const token = await currentToken();
      return token && `x-access-token:${token}`;
    },
    head: branch =>
      read(
        z.object({ object: withSha }).transform(({ object }) => object.sha),
        'git/ref/{ref}',
        { ref: `heads/${branch}` },
      ),
    tree: commit =>
      read(
        z
          .object({ truncated: z.literal(false), tree: treeEntries })
          .transform(({ tree }) => tree),
        `git/trees/${commit}`,
        { recursive: '1' },
      ),
    content: ({ sha }) => read(contentReply, `git/blobs/${sha}`),

    async push({ name, parent, message, author, changes }) {
      const before = await read(
        z.object({ tree: withSha }),
        `git/commits/${parent}`,
      );
      const tree = await post(withSha, 'git/trees', {
        base_tree: before.tree.sha,
        tree: changes.map(({ path, text }) => ({
          path,
          mode: '100644',
          type: 'blob',
          ...(text === undefined ? { sha: null } : { content: text }),
        })),
      });
      const { sha } = await post(withSha, 'git/commits', {
        message,
        author,
        tree: tree.sha,
        parents: [parent],
      });
      await send('POST', 'git/refs', { ref: `refs/heads/${name}`, sha });
      return sha;
    },
    async deleteBranch(name) {
      await send('DELETE', 'git/refs/{ref}', { ref: `heads/${name}` });
    },

    open: ({ branch, ...rest }) =>
      post(pullReply, 'pulls', { ...rest, head: branch }),
    get: number => read(pullReply, `pulls/${number}`),
    listOpen: base =>
      readAll(z.array(pullReply), 'pulls', {
        base,
        state: 'open',
        direction: 'asc',
      }),
    standingOf: number => githubStanding({ read, readAll }, number),
    soleCommitOf: number => read(soleCommitReply, `pulls/${number}/commits`),
    async comment(number, body) {
      await send('POST', `issues/${number}/comments`, { body });
    },
    async close(number) {
      await send('PATCH', `pulls/${number}`, { state: 'closed' });
    },
  };
}
