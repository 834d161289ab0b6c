import type { OfferingAddress } from '@crossplane-portal/plugin-crossplane-portal-common';
import OpenInNewIcon from '@mui/icons-material/OpenInNew';
import Chip from '@mui/material/Chip';
import { useQuery } from '@tanstack/react-query';
import { useParams, useSearchParams } from 'react-router-dom';
import { useClusters, useClusterTitle, usePortalClient } from '../api/hooks';
import { useT } from '../translation';
import { Markdown } from '../ui/Markdown';
import { Notice } from '../ui/Notice';
import { OfferingIcon } from '../ui/OfferingIcon';
import { DocsButton, OfferingOwner } from '../ui/OfferingLinks';
import { PageHeading } from '../ui/PageHeading';
import { Loaded } from '../ui/states';
import { DraftOwner } from './DraftOwner';
import { Column } from './layout';
import { readPrefill } from './prefill';
import { RequestForm } from './RequestForm';
import { useOffering } from './useOffering';

function Request({
  id,
  address,
  search,
}: {
  id: string;
  address: OfferingAddress;
  search: URLSearchParams;
}) {
  const t = useT();
  const client = usePortalClient();
  const clusters = useClusters().data ?? [];
  const titleOf = useClusterTitle();
  const query = useOffering(address);
  const prefill = useQuery({
    queryKey: ['prefill', id],
    queryFn: () => readPrefill(search, address, client, t),
    gcTime: 0,
  }).data;

  return (
    <Loaded query={query} page>
      {offering => (
        <>
          <PageHeading
            title={t('form.requestTitle', { title: offering.title })}
            subtitle={
              <>
                <Markdown text={offering.description ?? ''} />
                <OfferingOwner offering={offering} />
              </>
            }
            icon={<OfferingIcon icon={offering.icon} kind={offering.kind} />}
            badges={
              clusters.length > 1 && (
                <Chip
                  size="small"
                  variant="outlined"
                  sx={{ m: 0 }}
                  label={titleOf(offering.cluster)}
                />
              )
            }
            actions={
              <DocsButton offering={offering} endIcon={<OpenInNewIcon />}>
                {t('form.docs')}
              </DocsButton>
            }
          />
          {offering.draft && (
            <Notice severity="info" sx={{ mb: 2 }}>
              {t('offerings.draft')}
            </Notice>
          )}
          {prefill?.problems.map(reason => (
            <Notice key={reason} severity="warning" sx={{ mb: 2 }}>
              {t('form.notice.badLink', { reason })}
            </Notice>
          ))}
          {offering.problem && (
            <Notice severity="error" title={t('form.notice.unusable')}>
              {offering.problem}
            </Notice>
          )}
          {!offering.problem && !offering.canCreate && (
            <Notice severity="info">{t('form.notice.noNamespace')}</Notice>
          )}
          {!offering.problem && offering.canCreate && prefill && (
            <RequestForm id={id} defaultOffering={offering} prefill={prefill} />
          )}
        </>
      )}
    </Loaded>
  );
}

export function RequestPage() {
  const { cluster = '', offering = '' } = useParams();
  const [search] = useSearchParams();
  const link = new URLSearchParams(search);
  link.delete('view');
  // Each link has a draft of its own, so that an old draft never hides what a link fills in.
  const id = `${cluster}/${offering}?${link}`;
  return (
    <Column>
      <DraftOwner>
        <Request
          key={id}
          id={id}
          address={{ cluster, offering }}
          search={search}
        />
      </DraftOwner>
    </Column>
  );
}
