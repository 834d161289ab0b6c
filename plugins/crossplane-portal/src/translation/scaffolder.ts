export const scaffolderMessages = {
  needsOffering:
    'This template must give the field {{field}} the ui:options cluster and offering.',
  notReady: 'The resource cannot be described yet.',
  invalid: 'Correct the marked fields of the resource.',
  secretsLost: 'Masked values are not kept. Enter them again: {{fields}}',
  pickerLabel: 'Resource',
  pickerEmpty: 'No resource matches',
  pickerMore: 'Showing {{shown}} of {{total}}. Type to narrow the list.',
} as const;
