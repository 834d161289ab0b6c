import {
  offeringAddress,
  templateNames,
  type JsonObject,
  type OfferingAddress,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import Box from '@mui/material/Box';
import Typography from '@mui/material/Typography';
import { useEffect, type ReactNode } from 'react';
import { PortalProvider } from '../api/PortalProvider';
import { useOffering } from '../form/useOffering';
import { useT } from '../translation';
import { Notice } from '../ui/Notice';
import { ErrorNotice, Loading } from '../ui/states';
import { EmbeddedForm } from './EmbeddedForm';
import type { RequestFieldProps as Props } from './fields';
import { useOpenForm } from './openForms';

/** Stands where the form would, and holds the wizard back. */
function NoForm({ field, children }: { field: Props; children: ReactNode }) {
  const t = useT();
  useOpenForm({
    value: field.formData,
    check: async () => t('scaffolder.notReady'),
  });
  // The wizard validates only a field that has a value.
  useEffect(() => {
    if (field.formData === undefined) field.onChange({});
  });
  return <>{children}</>;
}

function OfferingForm({
  field,
  address,
}: {
  field: Props;
  address: OfferingAddress;
}) {
  const t = useT();
  const { data: offering, error, refetch } = useOffering(address);
  if (!offering) {
    return (
      <NoForm field={field}>
        {error ? <ErrorNotice error={error} onRetry={refetch} /> : <Loading />}
      </NoForm>
    );
  }
  if (offering.problem || !offering.canCreate) {
    return (
      <NoForm field={field}>
        <Notice severity={offering.problem ? 'error' : 'info'}>
          {offering.problem ?? t('form.notice.noNamespace')}
        </Notice>
      </NoForm>
    );
  }
  return (
    <EmbeddedForm
      id={field.idSchema.$id}
      defaultOffering={offering}
      value={field.formData as JsonObject | undefined}
      initial={field.uiSchema['ui:options']?.initial as JsonObject | undefined}
      onChange={field.onChange}
    />
  );
}

export function RequestField(field: Props) {
  const t = useT();
  const { title, description } = field.schema;
  const { data: address } = offeringAddress.safeParse(
    field.uiSchema['ui:options'],
  );
  return (
    <PortalProvider>
      <Box maxWidth={920} mb={2}>
        {title && (
          <Typography variant="h6" component="h2">
            {title}
          </Typography>
        )}
        {description && (
          <Typography color="text.secondary" mb={2}>
            {description}
          </Typography>
        )}
        {address ? (
          <OfferingForm
            key={JSON.stringify(address)}
            field={field}
            address={address}
          />
        ) : (
          <NoForm field={field}>
            <Notice severity="error">
              {t('scaffolder.needsOffering', {
                field: templateNames.requestField,
              })}
            </Notice>
          </NoForm>
        )}
      </Box>
    </PortalProvider>
  );
}
