import {
  resourceKey,
  sameValue,
  type JsonObject,
  type OfferingDetail,
  type ResourceAddress,
  type ResourceDetail,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import Alert from '@mui/material/Alert';
import { useRef, useState } from 'react';
import { useParams } from 'react-router-dom';
import { useClusterTitle, usePortalClient } from '../api/hooks';
import { addressOf, useResource } from '../api/resourceHooks';
import { PageHeading } from '../ui/PageHeading';
import { ErrorNotice, Loaded } from '../ui/states';
import { usePaths } from '../routes/usePaths';
import { useT } from '../translation';
import { ChangeForm } from './ChangeForm';
import { rebaseChanges } from './specDiff';
import { emptyDraft, type Draft } from './draft';
import { completeSpec } from './editor/editorState';
import { authoredSpec } from './crossplaneFields';
import { DraftOwner } from './DraftOwner';
import { Column } from './layout';
import { useDraftForm } from './useDraftForm';
import { useOffering } from './useOffering';

type Links = Pick<Draft, 'components'> &
  Partial<Pick<Draft, 'system' | 'expiresAt'>>;

function linksOf({ components, system, expiresAt }: Links): JsonObject {
  return {
    ...(components.length > 0 && { components }),
    ...(system && { system }),
    ...(expiresAt && { expiresAt }),
  };
}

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
  const { key, ...draftForm } = useDraftForm(`edit/${resource.uid}`, () => {
    const spec = authoredSpec(resource.spec, schema);
    const { name, namespace, version } = resource;
    return {
      ...emptyDraft,
      ...linksOf(resource),
      name,
      namespace,
      version,
      spec,
      base: spec,
    };
  });
  const { form } = draftForm;

  const compare = (draft: Draft) => ({
    before: { spec: draft.base ?? {}, ...linksOf(resource) },
    after: { spec: completeSpec(schema, draft.spec), ...linksOf(draft) },
  });

  function send(draft: Draft, query: { dryRun: boolean }) {
    const { before, after } = compare(draft);
    const changed = (field: keyof Links) =>
      !sameValue(linksOf(resource)[field], linksOf(draft)[field]);
    const body = {
      uid: resource.uid,
      base: before.spec,
      spec: after.spec,
      ...(changed('components') && { components: draft.components }),
      ...(changed('system') && { system: draft.system || null }),
      ...(changed('expiresAt') && { expiresAt: draft.expiresAt || null }),
    };
    return client.updateResource({ params, query, body });
  }

  async function rebase() {
    try {
      const base = authoredSpec(
        (await client.getResource({ params })).spec,
        schema,
      );
      const spec = rebaseChanges(
        form.get().base,
        form.get().spec,
        base,
      ) as JsonObject;
      form.change({ base, spec });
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
      <ChangeForm
        key={key}
        {...draftForm}
        offering={offering}
        send={send}
        cancelTo={paths.resource(params)}
        edit={{ storedExpiry: resource.expiresAt, compare, rebase }}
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
        subtitle={t('form.subtitle', {
          kind: resource.kind,
          cluster: titleOf(resource.cluster),
        })}
      />
      {resource.allowed.update && !resource.readOnlyReason ? (
        <Loaded query={query}>
          {offering => <EditForm resource={resource} offering={offering} />}
        </Loaded>
      ) : (
        <Alert severity="info">
          {resource.readOnlyReason ?? t('form.notice.readOnly')}
        </Alert>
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
