/* The list's columns. A view is a choice of them. */

import {
  NO_NAMESPACE,
  offeringTitleOf,
  type ResourceSummary,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import Box from '@mui/material/Box';
import Stack from '@mui/material/Stack';
import Typography from '@mui/material/Typography';
import { Fragment, type ReactNode } from 'react';
import { useClusters, useClusterTitle, useOfferingOf } from '../api/hooks';
import { useKeyValues } from '../api/keyValues';
import { usePaths } from '../routes/usePaths';
import { useColumnFacts } from '../settings/useColumnFacts';
import { HealthBadges, PullRequestBadge } from '../status/badges';
import { ResourceIcon } from '../status/ResourceIcon';
import { useT } from '../translation';
import { useCauseTitle } from '../translation/useCauseText';
import { shortRef } from '../ui/entityRefs';
import { EnvironmentBadge } from '../ui/EnvironmentBadge';
import { RelativeTime } from '../ui/RelativeTime';
import { TextLink } from '../ui/TextLink';
import { ExpiryText } from './ExpiryText';

interface CellProps {
  resource: ResourceSummary;
}

/** One line of a cell. What does not fit is in its tooltip. */
function Line(props: {
  lesser?: boolean;
  title?: string;
  children: ReactNode;
}) {
  const { lesser, children } = props;
  return (
    <Typography
      component="div"
      variant="body2"
      noWrap
      color={lesser ? 'text.secondary' : undefined}
      fontSize={lesser ? 13 : undefined}
      title={
        props.title ?? (typeof children === 'string' ? children : undefined)
      }
    >
      {children}
    </Typography>
  );
}

function Name({ resource }: CellProps) {
  const { parent } = resource;
  const t = useT();
  const paths = usePaths();
  return (
    <Stack direction="row" alignItems="center" gap={1.5}>
      <ResourceIcon resource={resource} small />
      <Box minWidth={0}>
        <Line title={resource.name}>
          <TextLink to={paths.resource(resource)}>{resource.name}</TextLink>
        </Line>
        <Line lesser>
          {[
            offeringTitleOf(resource),
            parent && t('preview.partOf', { parent: parent.name }),
          ]
            .filter(Boolean)
            .join(' ')}
        </Line>
      </Box>
    </Stack>
  );
}

function Status({ resource }: CellProps) {
  const { pullRequest, causeCode, expiresAt } = resource;
  const cause = useCauseTitle()(causeCode);
  return (
    <>
      <Stack
        direction="row"
        flexWrap="wrap"
        gap={0.5}
        sx={{ '& > span': { whiteSpace: 'normal' } }}
      >
        <HealthBadges resource={resource} />
        {pullRequest && <PullRequestBadge {...pullRequest} />}
      </Stack>
      {(cause || expiresAt) && (
        <Line lesser>{cause ?? <ExpiryText resource={resource} />}</Line>
      )}
    </>
  );
}

function Place({ resource }: CellProps) {
  const { environment, namespace, cluster } = resource;
  const t = useT();
  const clusters = useClusters({ refetchOnMount: false }).data ?? [];
  const titleOf = useClusterTitle({ refetchOnMount: false });
  const place = [
    namespace === NO_NAMESPACE ? t('resources.clusterScoped') : namespace,
    clusters.length > 1 && titleOf(cluster),
  ];
  return (
    <>
      <EnvironmentBadge environment={environment} />
      <Line lesser>{place.filter(Boolean).join(' · ')}</Line>
    </>
  );
}

function ReadKeyValues({ resource }: CellProps) {
  const t = useT();
  const { data, error } = useKeyValues(resource);
  const factsOf = useColumnFacts(resource);
  if (error) return <Line lesser>{t('resources.list.valuesUnread')}</Line>;
  return (
    <Box sx={{ maxHeight: 40, overflow: 'hidden', whiteSpace: 'normal' }}>
      {factsOf(data ?? []).map(([label, value], index) => (
        <Fragment key={index}>
          <Box component="span" sx={{ display: 'inline-block', mr: 1 }}>
            <Box component="span" color="text.secondary">
              {label}
            </Box>{' '}
            {value}
          </Box>{' '}
        </Fragment>
      ))}
    </Box>
  );
}

function KeyValues({ resource }: CellProps) {
  return useOfferingOf(resource)?.hasKeyValues && resource.uid ? (
    <ReadKeyValues resource={resource} />
  ) : null;
}

const textCell =
  (textOf: (resource: ResourceSummary) => string) =>
  ({ resource }: CellProps) => {
    const text = textOf(resource);
    return text ? <Line>{text}</Line> : null;
  };

function ClusterTitle({ resource: { cluster } }: CellProps) {
  const titleOf = useClusterTitle({ refetchOnMount: false });
  return <Line>{titleOf(cluster)}</Line>;
}

export const COLUMNS = {
  name: { share: 5, Cell: Name },
  health: { share: 4, Cell: Status },
  environment: { share: 3, Cell: Place },
  values: { share: 4, Cell: KeyValues },
  service: {
    share: 3,
    Cell: textCell(({ components }) => components.map(shortRef).join(', ')),
  },
  owner: { share: 2, Cell: textCell(({ owner }) => shortRef(owner)) },
  ready: {
    share: 2.5,
    Cell: textCell(({ uid, ready }) => (uid ? ready : '—')),
  },
  synced: {
    share: 2.5,
    Cell: textCell(({ uid, synced }) => (uid ? synced : '—')),
  },
  kind: { share: 3, Cell: textCell(({ kind }) => kind) },
  namespace: {
    share: 3,
    Cell: textCell(({ namespace }) =>
      namespace === NO_NAMESPACE ? '—' : namespace,
    ),
  },
  cluster: { share: 2, Cell: ClusterTitle },
  created: {
    share: 3,
    Cell: ({ resource }: CellProps) => (
      <RelativeTime time={resource.createdAt} />
    ),
  },
};
export type ColumnName = keyof typeof COLUMNS;

export const SUMMARY_COLUMNS: ColumnName[] = [
  'name',
  'health',
  'environment',
  'values',
  'service',
];
export const KUBERNETES_COLUMNS: ColumnName[] = [
  'name',
  'health',
  'ready',
  'synced',
  'kind',
  'namespace',
  'cluster',
  'created',
];
