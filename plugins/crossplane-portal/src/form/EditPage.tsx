import {
  offeringTitleOf,
  resourceKey,
  type OfferingDetail,
  type ResourceAddress,
  type ResourceDetail,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import { useMemo, useRef, useState } from 'react';
import { useParams } from 'react-router-dom';
import { useClusterTitle, usePortalClient } from '../api/hooks';
import { addressOf, useResource } from '../api/resourceHooks';
import { usePaths } from '../routes/usePaths';
import { useT } from '../translation';
import { EnvironmentBadge } from '../ui/EnvironmentBadge';
import { Notice } from '../ui/Notice';
import { OfferingIcon } from '../ui/OfferingIcon';
import { PageHeading } from '../ui/PageHeading';
import { ErrorNotice, Loaded } from '../ui/states';
import { ChangeForm } from './ChangeForm';
import { DraftOwner } from './DraftOwner';
import {
  editDraftOf,
  hasClashes,
  rebaseDraft,
  sidesOf,
  updateRequestOf,
  type RebasedDraft,
} from './editDraft';
import { Column } from './layout';
import { MovedOnNotice } from './MovedOnNotice';
import { useDraftForm } from './useDraftForm';
import { useOffering } from './useOffering';

function EditForm({
  resource,
  offering,
}: {
  resource: ResourceDetail;
  offering: OfferingDetail;
}) {
  const client = usePortalClient();
  const paths = usePaths();
  const params = addressOf(resource);
  const { schema } = offering;
  const [rebaseError, setRebaseError] = useState<Error>();
  const opened = useMemo(
    () => editDraftOf(resource, schema),
    [resource, schema],
  );
  const { key, saved, ...draftForm } = useDraftForm(
    `edit/${resource.uid}`,
    () => opened,
    // A draft that clashes keeps its base, so that it replaces nothing until the user says so.
    draft => {
      const resumed = rebaseDraft(draft, opened, schema);
      return hasClashes(resumed) ? draft : resumed.draft;
    },
  );
  const { form } = draftForm;
  const [applied, setApplied] = useState<{ key: number; to: RebasedDraft }>();
  const rebased =
    applied?.key === key
      ? applied.to
      : saved && rebaseDraft(saved, opened, schema);

  async function rebase() {
    try {
      const latest = editDraftOf(await client.getResource({ params }), schema);
      const to = rebaseDraft(form.get(), latest, schema);
      form.change(to.draft);
      setApplied({ key, to });
      setRebaseError(undefined);
      return true;
    } catch (error) {
      setRebaseError(error as Error);
      return false;
    }
  }

  return (
    <>
      {rebaseError && <ErrorNotice error={rebaseError} />}
      {rebased && <MovedOnNotice rebased={rebased} />}
      <ChangeForm
        key={key}
        {...draftForm}
        offering={offering}
        pricing={resource.pricing ? [resource.pricing] : []}
        send={(draft, query, signal) =>
          client.updateResource({
            params,
            query,
            signal,
            body: updateRequestOf(resource.uid, draft, schema),
          })
        }
        cancelTo={paths.resource(params)}
        edit={{
          name: resource.name,
          storedExpiry: resource.expiresAt,
          mayDelete: resource.allowed.delete,
          compare: draft => sidesOf(draft, schema),
          rebase,
        }}
      />
    </>
  );
}

function Edit({ resource }: { resource: ResourceDetail }) {
  const t = useT();
  const titleOf = useClusterTitle();
  const query = useOffering(resource, { version: resource.version });
  return (
    <>
      <PageHeading
        title={t('form.editTitle', { name: resource.name })}
        badges={<EnvironmentBadge environment={resource.environment} />}
        icon={<OfferingIcon icon={query.data?.icon} kind={resource.kind} />}
        subtitle={t('form.subtitle', {
          kind: offeringTitleOf(resource),
          cluster: titleOf(resource.cluster),
        })}
      />
      {resource.allowed.update && !resource.readOnlyReason ? (
        <Loaded query={query}>
          {offering => <EditForm resource={resource} offering={offering} />}
        </Loaded>
      ) : (
        <Notice severity="info">
          {resource.readOnlyReason ?? t('form.notice.readOnly')}
        </Notice>
      )}
    </>
  );
}

function ResourceAsOpened({ address }: { address: ResourceAddress }) {
  const { data, error, refetch, isFetchedAfterMount } = useResource(address);
  // The form keeps the resource as it was opened, whatever happens to it meanwhile.
  const opened = useRef<ResourceDetail>();
  if (isFetchedAfterMount) opened.current ??= data?.detail;
  return (
    <Loaded
      page
      query={{ data: opened.current, error: data?.refusal ?? error, refetch }}
    >
      {resource => <Edit resource={resource} />}
    </Loaded>
  );
}

export function EditPage() {
  const {
    cluster = '',
    offering = '',
    namespace = '',
    name = '',
  } = useParams();
  const address = { cluster, offering, namespace, name };
  return (
    <Column>
      <DraftOwner>
        <ResourceAsOpened key={resourceKey(address)} address={address} />
      </DraftOwner>
    </Column>
  );
}
