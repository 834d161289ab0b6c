import { getComponentData } from '@backstage/core-plugin-api';
import {
  CrossplaneResourceFormFieldExtension,
  CrossplaneResourcePickerFieldExtension,
} from './formFields';

it.each([
  ['CrossplaneResourceForm', CrossplaneResourceFormFieldExtension, 'initial'],
  ['CrossplaneResourcePicker', CrossplaneResourcePickerFieldExtension, 'mine'],
])('gives a legacy scaffolder the field %s', (name, Extension, option) => {
  expect(
    getComponentData(<Extension />, 'scaffolder.extensions.field.v1'),
  ).toMatchObject({
    name,
    component: expect.any(Function),
    schema: { uiOptions: { properties: { [option]: expect.anything() } } },
  });
});
