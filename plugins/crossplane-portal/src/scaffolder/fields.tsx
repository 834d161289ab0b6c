import { makeFieldSchema } from '@backstage/plugin-scaffolder-react';
import { templateNames } from '@crossplane-portal/plugin-crossplane-portal-common';
import { lazy, Suspense } from 'react';
import { validateRequest } from './openForms';

const RequestField = lazy(() =>
  import('./RequestField').then(m => ({ default: m.RequestField })),
);
const PickerField = lazy(() =>
  import('./PickerField').then(m => ({ default: m.PickerField })),
);

const requestSchema = makeFieldSchema({
  output: z => z.record(z.unknown()),
  uiOptions: z =>
    z.object({
      cluster: z.string().describe('The name of the cluster'),
      offering: z.string().describe("The name of the offering's XRD"),
      initial: z
        .record(z.unknown())
        .optional()
        .describe(
          'What the form starts with, such as name, namespace and spec',
        ),
    }),
});

const pickerSchema = makeFieldSchema({
  output: z => z.string(),
  uiOptions(z) {
    const names = z.string().or(z.array(z.string())).optional();
    return z.object({
      cluster: names.describe('Only resources of these clusters'),
      offering: names.describe('Only resources of these offerings'),
      namespace: names.describe('Only resources in these namespaces'),
      mine: z
        .boolean()
        .optional()
        .describe("Only resources of the user's own teams"),
      includeReadOnly: z
        .boolean()
        .optional()
        .describe(
          'Also resources that cannot be changed here, such as composed ones',
        ),
    });
  },
});

export type RequestFieldProps = typeof requestSchema.TProps;
export type PickerFieldProps = typeof pickerSchema.TProps;

export const requestField = {
  name: templateNames.requestField,
  schema: requestSchema,
  validation: validateRequest,
  component: (props: RequestFieldProps) => (
    <Suspense>
      <RequestField {...props} />
    </Suspense>
  ),
};

export const pickerField = {
  name: templateNames.pickerField,
  schema: pickerSchema,
  component: (props: PickerFieldProps) => (
    <Suspense>
      <PickerField {...props} />
    </Suspense>
  ),
};
