import {
  choiceOf,
  REDACTED,
  toYaml,
  unitOf,
  type JsonSchema,
  type JsonValue,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import Box from '@mui/material/Box';
import MuiLink from '@mui/material/Link';
import { useT } from '../translation';
import { MONOSPACE } from '../ui/CodeBlock';

/** How much of a value a brief view shows. */
const BRIEF_CHARACTERS = 200;
const WEB_ADDRESS = /^https?:\/\/[^\s@]+$/i;

export function Aside({ text }: { text: string }) {
  return (
    <Box component="em" color="text.secondary">
      {text}
    </Box>
  );
}

/** As the form words it: under its label, or with its unit. */
function textOf(value: JsonValue, schema?: JsonSchema): string {
  if (Array.isArray(value) && value.length && value.every(isWord))
    return value.map(item => textOf(item, schema?.items)).join(', ');
  const unit = typeof value === 'number' && unitOf(schema);
  const plain = typeof value === 'string' ? value : toYaml(value).trimEnd();
  return choiceOf(schema, value).title ?? (unit ? `${plain} ${unit}` : plain);
}

/** Whether an item can stand in a list with commas, and still be told from its neighbours. */
function isWord(value: JsonValue): boolean {
  return typeof value === 'string'
    ? /^[^\s,]+$/.test(value)
    : typeof value === 'number';
}

/** A setting's value, as every page shows it. */
export function Value(props: {
  value?: JsonValue;
  schema?: JsonSchema;
  brief?: boolean;
}) {
  const { value, schema, brief } = props;
  const t = useT();
  if (value === undefined) return <Aside text={t('form.field.notSet')} />;
  if (value === REDACTED) return <Aside text={t('preview.hidden')} />;
  if (value === '') return <Aside text={t('form.field.emptyOption')} />;
  if (typeof value === 'boolean')
    return <span>{t(`form.field.${value ? 'yes' : 'no'}`)}</span>;
  const text = textOf(value, schema);
  const shown =
    brief && text.length > BRIEF_CHARACTERS
      ? `${text.slice(0, BRIEF_CHARACTERS)}…`
      : text;
  if (text === value && WEB_ADDRESS.test(text))
    return (
      <MuiLink href={text} target="_blank" rel="noopener noreferrer">
        {shown}
      </MuiLink>
    );
  const isCode =
    typeof value === 'object' && !(Array.isArray(value) && value.every(isWord));
  return (
    <Box
      component="span"
      sx={{
        minWidth: 0,
        whiteSpace: 'pre-wrap',
        font: isCode ? `13px/1.5 ${MONOSPACE}` : undefined,
      }}
    >
      {shown}
    </Box>
  );
}
