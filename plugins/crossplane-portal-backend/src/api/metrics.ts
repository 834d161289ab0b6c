import type { MetricsService } from '@backstage/backend-plugin-api/alpha';
import { watchesOf } from '../index/Cluster';
import type { PortalIndex } from '../index/PortalIndex';
import type { Listing } from '../queries/listing/Listing';
import type { Streams } from './stream/Streams';

const STATES = ['loading', 'synced', 'forbidden', 'absent', 'failed'];

/** Gauges that are worked out only when the portal's OpenTelemetry set-up collects them. */
export function observeState(
  metrics: MetricsService,
  index: PortalIndex,
  listing: Listing,
  streams: Pick<Streams, 'count'>,
): void {
  const gauge = (name: string, description: string) =>
    metrics.createObservableGauge(`crossplane_portal.${name}`, { description });

  gauge('watches', 'Watched kinds, by the state of their watch').addCallback(
    result => {
      for (const cluster of index.clusters) {
        const states = watchesOf(cluster).map(({ status }) => status.state);
        for (const state of STATES)
          result.observe(states.filter(other => other === state).length, {
            cluster: cluster.name,
            state,
          });
      }
    },
  );
  gauge('index.resources', 'Resources in the index').addCallback(result => {
    const rows = listing.rows();
    for (const { name } of index.clusters)
      result.observe(
        rows.filter(({ summary }) => summary.cluster === name).length,
        { cluster: name },
      );
  });
  gauge(
    'index.objects',
    'XRs, claims and composed objects in the index',
  ).addCallback(result => {
    for (const { name, objects } of index.clusters) {
      result.observe(
        objects.collections().reduce((sum, { size }) => sum + size, 0),
        { cluster: name },
      );
    }
  });
  gauge('streams', 'Open streams').addCallback(result =>
    result.observe(streams.count),
  );
}

/** Starts timing a request. The function that it returns takes the status that was sent. */
export type RequestTimer = (endpoint: string) => (status: number) => void;

export function requestTimer(metrics: MetricsService): RequestTimer {
  const histogram = metrics.createHistogram(
    'crossplane_portal.request.duration',
    {
      description: 'How long the HTTP API takes to answer',
      unit: 's',
      advice: {
        explicitBucketBoundaries: [
          0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30,
        ],
      },
    },
  );
  return endpoint => {
    const started = performance.now();
    return status =>
      histogram.record((performance.now() - started) / 1000, {
        endpoint,
        status,
      });
  };
}
