import {
  REDACTED,
  replaceSecrets,
  specField,
  valueAt,
  type JsonSchema,
  type OfferingDetail,
  type Pricing,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import Box from '@mui/material/Box';
import Divider from '@mui/material/Divider';
import Paper from '@mui/material/Paper';
import Stack from '@mui/material/Stack';
import Typography from '@mui/material/Typography';
import { useDeferredValue, useMemo, type ReactNode } from 'react';
import { Value } from '../settings/Value';
import { useT } from '../translation';
import { Facts, type Fact } from '../ui/Facts';
import { OfferingIcon } from '../ui/OfferingIcon';
import { useFormValue, type Form } from './formState';
import { KeepsFocusInView } from './layout';
import { LazyEstimate } from './LazyEstimate';
import { placeFacts } from './placeFacts';

/** A summary is for a glance. The review has every setting. */
const MAX_SETTINGS = 6;

/** The plain settings at the top of a spec, which cost a keystroke the same however large the form is. */
function useTopSettings(form: Form, schema: JsonSchema): Fact[] {
  const spec = useDeferredValue(useFormValue(form, 'spec'));
  const fields = useMemo(() => specField(schema).children(), [schema]);
  return fields
    .flatMap(field => {
      const isConditional = field.schema['x-ui-visible-when'] !== undefined;
      const value =
        valueAt(spec, [field.key]) ??
        (isConditional ? undefined : field.schema.default);
      const isPlain = value !== undefined && typeof value !== 'object';
      return isPlain && !field.hidden && !field.sensitive
        ? { field, value }
        : [];
    })
    .slice(0, MAX_SETTINGS)
    .map(({ field, value }) => [
      field.label,
      // A setting may hold a password inside, as a URL can.
      <Value
        value={
          replaceSecrets(schema, { [field.key]: value }, () => REDACTED)[
            field.key
          ]
        }
        schema={field.schema}
        brief
      />,
    ]);
}

function SummaryFacts({
  form,
  offering,
}: {
  form: Form;
  offering: OfferingDetail;
}) {
  const t = useT();
  const name = useDeferredValue(useFormValue(form, 'name'));
  const namespace = useFormValue(form, 'namespace');
  const components = useFormValue(form, 'components');
  const settings = useTopSettings(form, offering.schema);
  return (
    <Facts
      facts={[
        ...placeFacts({ name, namespace, components }, offering, t),
        ...settings,
      ]}
    />
  );
}

/** What the form holds and what it costs, with the way on. It stays in view: beside the form, or on a phone at its foot. */
export function RequestSummary(props: {
  form: Form;
  offering: OfferingDetail;
  pricing: Pricing[];
  /** The buttons. */
  children: ReactNode;
}) {
  const { form, offering, pricing } = props;
  const t = useT();
  return (
    <Paper
      component="section"
      variant="outlined"
      aria-label={t('form.summary')}
      sx={{
        position: 'sticky',
        top: { md: 16 },
        bottom: { xs: 56, sm: 0, md: 'auto' },
        zIndex: 2,
        flex: { md: '0 0 320px' },
        minWidth: 0,
        alignSelf: { md: 'flex-start' },
        p: { xs: 1.5, md: 2.5 },
        borderRadius: 2,
      }}
    >
      <KeepsFocusInView />
      <Stack gap={2} mb={2} display={{ xs: 'none', md: 'flex' }}>
        <Stack direction="row" alignItems="center" gap={1.5}>
          <OfferingIcon icon={offering.icon} kind={offering.kind} small />
          <Typography fontWeight={700} sx={{ overflowWrap: 'anywhere' }}>
            {offering.title}
          </Typography>
        </Stack>
        <SummaryFacts form={form} offering={offering} />
        <Divider />
      </Stack>
      <Stack
        direction={{ xs: 'row-reverse', md: 'column' }}
        justifyContent="space-between"
        alignItems={{ xs: 'center', md: 'flex-start' }}
        gap={1.5}
      >
        <Box minWidth={0}>
          <LazyEstimate
            form={form}
            schema={offering.schema}
            pricing={pricing}
          />
        </Box>
        <Stack direction="row" gap={1}>
          {props.children}
        </Stack>
      </Stack>
    </Paper>
  );
}
