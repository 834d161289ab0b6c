import { createScaffolderFieldExtension } from '@backstage/plugin-scaffolder-react';
import { crossplanePortalPlugin } from './plugin';
import { pickerField, requestField } from '../scaffolder/fields';

/** The template field `CrossplaneResourceForm`, for `ScaffolderFieldExtensions`. @public */
export const CrossplaneResourceFormFieldExtension =
  crossplanePortalPlugin.provide(
    createScaffolderFieldExtension({
      ...requestField,
      schema: requestField.schema.schema,
    }),
  );

/** The template field `CrossplaneResourcePicker`, for `ScaffolderFieldExtensions`. @public */
export const CrossplaneResourcePickerFieldExtension =
  crossplanePortalPlugin.provide(
    createScaffolderFieldExtension({
      ...pickerField,
      schema: pickerField.schema.schema,
    }),
  );
