import {
  isJsonObject,
  matchesPreset,
  valueAt,
  withPreset,
  type JsonObject,
  type OfferingDetail,
  type Preset,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import Box from '@mui/material/Box';
import Radio from '@mui/material/Radio';
import Typography from '@mui/material/Typography';
import { useId, useState, type ReactNode } from 'react';
import { useT } from '../translation';
import { Markdown } from '../ui/Markdown';
import { Panel } from '../ui/Panel';
import type { Form } from './formState';
import { LazyEstimate } from './LazyEstimate';
import { useStore } from './store';

/** Takes a preset's fields out, so that none of them stays behind under the next. */
function withoutPreset(spec: JsonObject, preset: JsonObject): JsonObject {
  return Object.fromEntries(
    Object.entries(spec).flatMap(([key, value]) => {
      const set = valueAt(preset, [key]);
      if (set === undefined) return [[key, value]];
      const rest =
        isJsonObject(value) && isJsonObject(set)
          ? withoutPreset(value, set)
          : {};
      return Object.keys(rest).length ? [[key, rest]] : [];
    }),
  );
}

function Card(props: {
  group: string;
  title: string;
  description?: string;
  checked: boolean;
  onChoose(): void;
  children?: ReactNode;
}) {
  const id = useId();
  return (
    <Box
      component="label"
      sx={{
        display: 'flex',
        alignItems: 'flex-start',
        gap: 0.5,
        p: 1.5,
        pl: 1,
        borderRadius: 2,
        cursor: 'pointer',
        overflowWrap: 'anywhere',
        boxShadow: ({ palette }) =>
          props.checked
            ? `inset 0 0 0 2px ${palette.primary.main}`
            : `inset 0 0 0 1px ${palette.divider}`,
      }}
    >
      <Radio
        size="small"
        color="primary"
        name={props.group}
        checked={props.checked}
        onChange={props.onChoose}
        inputProps={{
          'aria-labelledby': id,
          'aria-describedby': `${id}-notes`,
        }}
        sx={{ p: 0.25 }}
      />
      <Box minWidth={0}>
        <Typography id={id} fontWeight={700}>
          {props.title}
        </Typography>
        <Typography id={`${id}-notes`} component="div" variant="body2">
          {props.children}
          {props.description && (
            <Box color="text.secondary">
              <Markdown text={props.description} />
            </Box>
          )}
        </Typography>
      </Box>
    </Box>
  );
}

/** Cards that fill in the form. The one that is marked is the one whose values the form has. */
export function Presets(props: {
  form: Form;
  offering: OfferingDetail;
  onCustom?(): void;
}) {
  const { form, offering } = props;
  const { schema, presets = [], pricing = [] } = offering;
  const t = useT();
  const group = useId();
  // Several can match, and Custom can be chosen before any value differs.
  const [picked, setPicked] = useState<string | null>();
  const chosen = useStore(form, ({ spec }) => {
    if (picked === null) return undefined;
    const matching = presets.filter(one =>
      matchesPreset(schema, spec, one.spec),
    );
    return matching.find(({ name }) => name === picked) ?? matching[0];
  });
  if (!presets.length) return null;

  const left = chosen ?? presets.find(({ name }) => name === picked);
  const specWith = (preset: Preset) => (spec: JsonObject) =>
    withPreset(withoutPreset(spec, left?.spec ?? {}), preset.spec);
  return (
    <Panel title={t('form.presets.title')}>
      <Box
        role="radiogroup"
        aria-label={t('form.presets.title')}
        sx={{
          display: 'grid',
          gridTemplateColumns: 'repeat(auto-fit, minmax(150px, 1fr))',
          gap: 1.5,
        }}
      >
        {presets.map(preset => (
          <Card
            key={preset.name}
            group={group}
            title={preset.title}
            description={preset.description}
            checked={preset === chosen}
            onChoose={() => {
              setPicked(preset.name);
              form.change({ spec: specWith(preset)(form.get().spec) });
            }}
          >
            <LazyEstimate
              form={form}
              schema={schema}
              pricing={pricing}
              asPreset={specWith(preset)}
            />
          </Card>
        ))}
        <Card
          group={group}
          title={t('form.presets.custom')}
          description={t('form.presets.customHelp')}
          checked={!chosen}
          onChoose={() => {
            setPicked(null);
            props.onCustom?.();
          }}
        />
      </Box>
    </Panel>
  );
}
