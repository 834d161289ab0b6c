import {
  annotations,
  NO_NAMESPACE,
  valueAt,
  type OfferingDetail,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import Button from '@mui/material/Button';
import { Link } from 'react-router-dom';
import { useResource } from '../api/resourceHooks';
import type { ResourceView } from '../api/resourceView';
import { usePaths } from '../routes/usePaths';
import { useT } from '../translation';
import { Notice } from '../ui/Notice';
import type { Sending } from './draft';

/** What a read of the name says of a request. Not finding it proves nothing, since it may still be on its way. */
function findingOf({ detail, refusal }: ResourceView, { requestId }: Sending) {
  if (!detail) return refusal?.status === 404 ? 'absent' : 'unknown';
  if (!detail.uid)
    return detail.pullRequest?.state === 'closed' ? 'absent' : 'proposed';
  const path = ['metadata', 'annotations', annotations.requestId];
  return valueAt(detail.manifest, path) === requestId ? 'made' : 'exists';
}

/** A request that got no answer, and what can be found out about it. */
export function UnconfirmedCreate(props: {
  offering: OfferingDetail;
  sending: Sending;
  /** Called when the user leaves for the resource that the request made. */
  onSettled(): void;
}) {
  const { offering, sending } = props;
  const { name, withSecrets } = sending;
  const t = useT();
  const paths = usePaths();
  const address = {
    cluster: offering.cluster,
    offering: offering.name,
    namespace: offering.namespaced ? sending.namespace : NO_NAMESPACE,
    name,
  };
  const { data, error, isFetchedAfterMount, refetch } = useResource(address);
  const read = data && !error ? findingOf(data, sending) : 'unknown';
  const finding = isFetchedAfterMount ? read : 'checking';
  const done = finding === 'made' && !withSecrets;
  const button = {
    size: 'small',
    variant: 'outlined',
    color: 'inherit',
    sx: { mt: 1 },
  } as const;

  return (
    <Notice
      severity={done ? 'success' : 'warning'}
      title={t(
        `form.unconfirmed.${finding === 'made' ? 'created' : 'create'}`,
        {
          name,
        },
      )}
    >
      <div>
        {t(`form.unconfirmed.${finding}`)}
        {finding === 'made' &&
          withSecrets &&
          ` ${t('form.unconfirmed.secrets')}`}
      </div>
      {['made', 'proposed', 'exists'].includes(finding) ? (
        <Button
          {...button}
          component={Link}
          to={paths.resource(address)}
          onClick={done ? props.onSettled : undefined}
        >
          {t('form.unconfirmed.open', { name })}
        </Button>
      ) : (
        <Button {...button} onClick={() => refetch()}>
          {t('form.unconfirmed.check')}
        </Button>
      )}
    </Notice>
  );
}

export function UnconfirmedEdit() {
  const t = useT();
  return (
    <Notice severity="warning" title={t('form.unconfirmed.edit')}>
      {t('form.unconfirmed.editHelp')}
    </Notice>
  );
}
