import { mockServices } from '@backstage/backend-test-utils';
import { ConfigReader } from '@backstage/config';
import { readConfig } from '../config/readConfig';
import { PortalIndex } from './PortalIndex';

const read = crossplanePortal =>
  readConfig(new ConfigReader({ crossplanePortal }));

describe('PortalIndex', () => {
  it.each([
    [
      { kubeconfig: '/no/such/file' },
      'crossplanePortal.clusters[0].kubeconfig: Cannot read /no/such/file',
    ],
    [
      { url: 'https://127.0.0.1:1', token: 't', caData: 'nonsense' },
      'crossplanePortal.clusters[0].caData: Cannot read a PEM certificate',
    ],
    [
      { url: 'https://127.0.0.1:1', token: 't', caFile: '/no/such/file' },
      'crossplanePortal.clusters[0].caFile',
    ],
  ])('stops the start for the credentials %j', (cluster, message) => {
    expect(
      () =>
        new PortalIndex(
          read({ clusters: [{ name: 'a', ...cluster }] }),
          mockServices.logger.mock(),
        ),
    ).toThrow(message);
  });
});
