import { ConfigReader } from '@backstage/config';
import { readConfig } from '../../config/readConfig';
import { registerActions } from './registerActions';

function deletingActions(settings: object) {
  const clusters = [{ name: 'local', inCluster: true }];
  const names: string[] = [];
  registerActions(
    { registry: { register: ({ name }) => names.push(name) } },
    readConfig(
      new ConfigReader({ crossplanePortal: { clusters, ...settings } }),
    ),
  );
  return names.filter(name => name.includes('delete'));
}

it('registers an action that deletes only where the config asks for it', () => {
  expect(deletingActions({})).toEqual([]);
  expect(deletingActions({ deleteAction: true })).toEqual([
    'preview-delete',
    'delete-resource',
  ]);
});
