import { kustomizationOf } from 'sandbox';
import { expect, unique } from '../harness';
import { database, listed, test, urlOf } from './fixtures';

const soon = { timeout: 90_000 };

export function afterMergeTests() {
  test('what keeps the agent from applying a merged request is its cause, until that is mended', async ({
    gitops: { portal, prod, repository },
  }) => {
    const team = portal.as('team-a-dev');
    const { params, body } = database();
    const syncError = async () =>
      (await listed(team, params)).pullRequest?.syncError;
    const suspend = (suspended: boolean) =>
      prod.patch(kustomizationOf('prod'), { spec: { suspend: suspended } });
    const url = urlOf(await team.createResource({ body }));

    const path = 'prod/team-b/kustomization.yaml';
    const sound = (await repository.read(path))!;
    const missing = `${unique('missing')}.yaml`;
    try {
      await repository.write({ [path]: `resources:\n  - ${missing}\n` });
      await repository.merge(url);
      await expect
        .poll(syncError, soon)
        .toMatch(
          RegExp(`^The Flux Kustomization prod cannot apply: .*${missing}`),
        );
      expect((await team.getResource({ params })).cause).toEqual({
        code: 'not-applied',
        actor: 'platform',
        message: expect.stringContaining(missing),
        params: { quote: expect.stringContaining(missing) },
      });
      expect(
        (await listed(portal.as('team-b-dev'), params)).pullRequest,
      ).toEqual({ url: '', action: 'create', state: 'merged' });

      await suspend(true);
      await repository.write({ [path]: sound });
      await expect
        .poll(syncError, soon)
        .toBe('The Flux Kustomization prod is suspended.');
    } finally {
      if ((await repository.read(path)) !== sound)
        await repository.write({ [path]: sound });
      await suspend(false);
    }

    await expect
      .poll(async () => (await listed(team, params)).health, soon)
      .toBe('ready');
    expect((await listed(team, params)).pullRequest).toBeUndefined();
  });
}
