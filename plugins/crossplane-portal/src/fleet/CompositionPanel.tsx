import type { OfferingFleet } from '@crossplane-portal/plugin-crossplane-portal-common';
import Button from '@mui/material/Button';
import Typography from '@mui/material/Typography';
import { TablePanel } from '../platform/TablePanel';
import { partIcons } from '../preview/PartList';
import { useT } from '../translation';
import { RelativeTime } from '../ui/RelativeTime';
import { ErrorNotice } from '../ui/states';
import { CompareRevisions } from './CompareRevisions';
import { useStartImpact } from './hooks';
import { numbered } from './wording';

type Composition = OfferingFleet['compositions'][number];
type Revision = Composition['revisions'][number];

export function CompositionPanel(props: {
  cluster: string;
  composition: Composition;
  mayPreview: boolean;
}) {
  const { cluster, mayPreview } = props;
  const { name, role, revisions } = props.composition;
  const t = useT();
  const impact = useStartImpact(cluster);

  const titleOf = (revision: Revision) => (
    <>
      <span title={revision.name}>
        {t('fleet.revision', numbered(revision))}
      </span>
      {revision === revisions[0] && ` (${t('fleet.offering.latest')})`}
      {revision.deleted && (
        <Typography variant="body2" display="flex" gap={0.5}>
          {partIcons.delete}
          {t('fleet.offering.lost', {
            count: revision.deleted.resources,
            kinds: revision.deleted.kinds.join(', '),
          })}
        </Typography>
      )}
    </>
  );
  const previewOf = (revision: Revision) => (
    <Button
      size="small"
      disabled={impact.isPending}
      aria-label={t('fleet.offering.impactOf', numbered(revision))}
      onClick={() => impact.start({ revision: revision.name })}
      sx={{ my: -0.5, ml: -0.625, whiteSpace: 'nowrap' }}
    >
      {t('fleet.offering.impact')}
    </Button>
  );

  return (
    <TablePanel
      title={role ? t(`fleet.offering.role.${role}`, { name }) : name}
      none={t('fleet.offering.noRevisions')}
      items={revisions}
      columns={{
        [t('fleet.offering.revisionColumn')]: titleOf,
        [t('fleet.offering.made')]: ({ createdAt }) =>
          createdAt && <RelativeTime time={createdAt} />,
        [t('fleet.offering.resources')]: ({ resources }) => resources,
        ...(mayPreview && { [t('fleet.offering.next')]: previewOf }),
      }}
      footer={<CompareRevisions cluster={cluster} revisions={revisions} />}
    >
      {impact.error && <ErrorNotice error={impact.error} />}
    </TablePanel>
  );
}
