import { expect } from '../harness';
import { expectStory, historyOf } from '../history/fixtures';
import { addressIn, test } from './fixtures';

export function historyTests() {
  test('a write that was not confirmed is recorded once, as what became of it', async ({
    pair,
  }) => {
    const client = pair.replicas[0].as('team-a-dev');
    const params = addressIn(pair.offer);
    const base = { size: 1 };
    const { uid } = await client.createResource({
      body: { ...params, spec: base },
    });
    const resize = (size: number) =>
      expect(
        client.updateResource({ params, body: { uid, base, spec: { size } } }),
      ).rejects.toMatchObject({ name: 'UnconfirmedError' });

    pair.proxy.tamper = ({ method, refuse }) =>
      method === 'PATCH' && refuse(504, 'Timeout');
    await resize(2);
    let away = false;
    pair.proxy.tamper = ({ method, url, refuse, dropReply }) => {
      if (!url.pathname.endsWith(params.name)) return;
      if (away) refuse(503, 'ServiceUnavailable');
      else if (method === 'PATCH') {
        dropReply();
        away = true;
      }
    };
    await resize(3);
    pair.proxy.tamper = () => {};
    await client.deleteResource({ params });

    await expectStory(pair.replicas[1].as('team-a-dev'), params).toEqual([
      'create applied team-a-dev',
      'edit failed team-a-dev',
      'edit applied team-a-dev',
      'delete applied team-a-dev',
    ]);
  });

  test('odd text is kept, found and exported, and finds nothing as a filter', async ({
    pair,
  }) => {
    const client = pair.replicas[0].as('team-a-dev');
    const params = addressIn(pair.offer);
    const reason = `a\0b 🐘 \ud83d "?" \\ ${'é'.repeat(900)}`;
    await client.createResource({
      body: { ...params, spec: { note: '🐘' }, reason },
    });
    expect(await historyOf(client, params)).toMatchObject([{ reason }]);
    const { name } = params;
    const count = async query =>
      (await client.listChanges({ query })).totalItems;
    for (const q of ['🐘', 'a\0b', '"?" \\', 'É '.repeat(100)])
      expect(await count({ name, q })).toBe(1);
    expect(await client.exportActivity({ query: { name } })).toContain('🐘');

    expect(await count({ name: 'a\0b' })).toBe(0);
    expect(await count({ name: ['a\0b', name] })).toBe(1);
    expect(await historyOf(client, params, { uid: 'a\0b' })).toEqual([]);
  });
}
