/* This file brings in CEL, so it is loaded only for an offering that has a price. */

import {
  priceOf,
  type JsonObject,
  type JsonSchema,
  type Pricing,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import Typography from '@mui/material/Typography';
import { useDeferredValue, useMemo } from 'react';
import { useT } from '../translation';
import { moneyText } from '../ui/money';
import { completeSpec } from './editor/editorState';
import { useFormValue, type Form } from './formState';

/** The price of what the form holds. The review has the backend's own figure. */
export function Estimate(props: {
  form: Form;
  schema: JsonSchema;
  pricing: Pricing[];
  /** For a preset's card: the spec that choosing it would leave. */
  asPreset?(spec: JsonObject): JsonObject;
}) {
  const { form, schema, pricing, asPreset } = props;
  const t = useT();
  const spec = useDeferredValue(useFormValue(form, 'spec'));
  const named = useFormValue(form, 'composition') || undefined;
  const crossplaneFields = useFormValue(form, 'crossplaneFields');
  // Only the backend can tell which Composition a selector leads to.
  const selects = !named && !!crossplaneFields?.compositionSelector;
  const { currency, expression } =
    pricing.find(({ composition }) => composition === named) ?? {};
  const price = useMemo(
    () =>
      expression === undefined
        ? undefined
        : priceOf(
            expression,
            schema,
            completeSpec(schema, asPreset?.(spec) ?? spec),
          ),
    [expression, schema, spec, asPreset],
  );
  if (!price || !currency || selects) return null;
  if (asPreset)
    return price.type === 'known' ? (
      <div>
        {t('cost.monthly', { amount: moneyText(price.monthly, currency) })}
      </div>
    ) : null;
  return (
    <Typography aria-live="polite" variant="body2" fontWeight={700}>
      {price.type === 'known'
        ? t('cost.estimate', { amount: moneyText(price.monthly, currency) })
        : t('cost.noEstimate')}
    </Typography>
  );
}
