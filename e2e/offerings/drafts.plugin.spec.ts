import { expect, test } from '../harness';
import { statusOf, untilListed, untilOffered } from '../security/widgets';
import { namespaceIn, notes, object, text } from './fixtures';

test('a comparison tells nothing of what a draft would take in another namespace', async ({
  cluster,
  scratch,
  portal,
}) => {
  const offer = await scratch.offer({
    spec: object({ note: text }),
    annotations: notes({ draft: 'true' }),
  });
  const production = await namespaceIn({ cluster, scratch }, 'production');
  await untilOffered(portal, offer.name, production);
  const place = { cluster: 'local', namespace: 'team-a', name: 'one' };
  const params = { ...place, offering: offer.name };
  await portal
    .as('platform-admin')
    .createResource({ body: { ...params, spec: { note: 'a' } } });
  await untilListed(portal, params);

  const query = { ...place, namespace: production };
  const compare = (user: string) =>
    statusOf(portal.as(user).compareResource({ params, query }));
  expect(await compare('platform-admin')).toBe(200);
  expect(await compare('team-a-dev')).toBe(404);
});
