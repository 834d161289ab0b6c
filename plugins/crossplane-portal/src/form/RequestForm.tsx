import type { OfferingDetail } from '@crossplane-portal/plugin-crossplane-portal-common';
import { useRef } from 'react';
import { useSearchParams } from 'react-router-dom';
import { usePortalClient } from '../api/hooks';
import { ErrorNotice } from '../ui/states';
import { usePaths } from '../routes/usePaths';
import { ChangeForm } from './ChangeForm';
import type { Draft } from './draft';
import type { Prefill } from './prefill';
import { firstDraft, requestOf, useChosenOffering } from './request';
import { useDraftForm } from './useDraftForm';

// `crypto.randomUUID` is missing where a portal is served without TLS.
const newRequestId = () =>
  [...crypto.getRandomValues(new Uint32Array(4))]
    .map(part => part.toString(36))
    .join('-');

export function RequestForm(props: {
  id: string;
  defaultOffering: OfferingDetail;
  prefill: Prefill;
}) {
  const { defaultOffering, prefill } = props;
  const client = usePortalClient();
  const paths = usePaths();
  const [search] = useSearchParams();
  const { key, ...draftForm } = useDraftForm(props.id, () =>
    firstDraft(defaultOffering, prefill.values, prefill.copied),
  );
  const { offering, ...chosen } = useChosenOffering(
    draftForm.form,
    defaultOffering,
  );
  const last = useRef({ request: '', id: '' });

  function bodyOf(draft: Draft) {
    const body = requestOf(draft, offering);
    // A repeat keeps its id. A changed request must not, or it would get the first one's result.
    const request = JSON.stringify({ ...body, reason: undefined });
    if (request !== last.current.request)
      last.current = { request, id: newRequestId() };
    return { ...body, requestId: last.current.id };
  }

  function identify(draft: Draft) {
    const { requestId, secretInputs } = bodyOf(draft);
    return { requestId, withSecrets: !!secretInputs?.length };
  }

  return (
    <>
      {chosen.error && (
        <ErrorNotice error={chosen.error} onRetry={chosen.refetch} />
      )}
      <ChangeForm
        key={key}
        {...draftForm}
        offering={offering}
        pricing={offering.pricing ?? []}
        send={(draft, query, signal) =>
          client.createResource({ query, body: bodyOf(draft), signal })
        }
        identify={identify}
        cancelTo={paths.offerings({ component: search.getAll('component') })}
      />
    </>
  );
}
