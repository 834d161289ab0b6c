import {
  formatPath,
  toYaml,
  type JsonValue,
  type PreviewField,
  type PreviewPart,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import AddedIcon from '@mui/icons-material/AddCircleOutline';
import ChangedIcon from '@mui/icons-material/ChangeCircleOutlined';
import DeletedIcon from '@mui/icons-material/RemoveCircleOutline';
import Box from '@mui/material/Box';
import Button from '@mui/material/Button';
import Stack from '@mui/material/Stack';
import Typography from '@mui/material/Typography';
import { useState } from 'react';
import { useT } from '../translation';
import { MONOSPACE } from '../ui/CodeBlock';
import { DataTable } from '../ui/DataTable';

/** More changed parts than this start folded. */
const MAX_UNFOLDED = 5;

export const partIcons = {
  create: <AddedIcon color="success" fontSize="small" />,
  update: <ChangedIcon color="info" fontSize="small" />,
  delete: <DeletedIcon color="error" fontSize="small" />,
  keep: null,
};

export const partTitle = ({ kind, name, resourceName }: PreviewPart) =>
  `${kind} ${name ?? `(${resourceName})`}`;

function Code({ text }: { text: string }) {
  return (
    <Box
      sx={{
        font: `13px ${MONOSPACE}`,
        whiteSpace: 'pre-wrap',
        overflowWrap: 'anywhere',
      }}
    >
      {text}
    </Box>
  );
}

function Fields({ part }: { part: PreviewPart }) {
  const t = useT();
  const note = (text: string) => (
    <Typography variant="body2" color="text.secondary" fontStyle="italic">
      {text}
    </Typography>
  );
  function cell({ hidden }: PreviewField, value: JsonValue | undefined) {
    if (hidden) return note(t('preview.hidden'));
    return value === undefined ? (
      note(t('form.field.notSet'))
    ) : (
      <Code text={toYaml(value).trimEnd()} />
    );
  }
  const added = part.action === 'create';
  return (
    <Box
      pl={{ sm: 3.5 }}
      pb={1.5}
      // The same columns for every part.
      sx={{
        '& table': { tableLayout: 'fixed' },
        '& th:first-of-type': { width: { sm: '50%' } },
      }}
    >
      <DataTable
        label={partTitle(part)}
        columns={[
          t('form.review.field'),
          ...(added
            ? [t('form.review.value')]
            : [t('form.review.before'), t('form.review.after')]),
        ]}
        rows={part.fields.map(field => ({
          key: JSON.stringify(field.path),
          cells: [
            <Code text={formatPath(field.path)} />,
            ...(added ? [] : [cell(field, field.before)]),
            field.unknown
              ? note(t('preview.unknown'))
              : cell(field, field.after),
          ],
        }))}
      />
    </Box>
  );
}

function Part({ part, unfolded }: { part: PreviewPart; unfolded: boolean }) {
  const { action, kind, name, resourceName, parent, fields } = part;
  const t = useT();
  const [open, setOpen] = useState(unfolded);
  const hasFields = action !== 'delete' && fields.length > 0;
  const role = [resourceName, parent && t('preview.partOf', { parent })]
    .filter(Boolean)
    .join(' ');
  return (
    <li>
      <Stack
        direction="row"
        alignItems="center"
        gap={1}
        py={0.5}
        minHeight={32}
      >
        {partIcons[action]}
        <Typography variant="body2" flex={1} sx={{ overflowWrap: 'anywhere' }}>
          {name ? partTitle(part) : kind}
          <Box
            component="span"
            color={action === 'delete' ? undefined : 'text.secondary'}
          >{` (${role})`}</Box>
        </Typography>
        {hasFields && (
          <Button
            size="small"
            aria-expanded={open}
            onClick={() => setOpen(!open)}
            sx={{ textTransform: 'none', whiteSpace: 'nowrap' }}
          >
            {t('preview.fields', { count: fields.length })}
          </Button>
        )}
      </Stack>
      {hasFields && open && <Fields part={part} />}
    </li>
  );
}

/** Parts to which the same will happen. What changes in a part is shown at once, and all that a new one sets on request. */
export function PartList({
  title,
  parts,
}: {
  title: string;
  parts: PreviewPart[];
}) {
  if (!parts.length) return null;
  return (
    <div>
      <Typography component="h4" variant="body2" fontWeight={700}>
        {title}
      </Typography>
      <Box
        component="ul"
        aria-label={title}
        sx={{ m: 0, p: 0, listStyle: 'none' }}
      >
        {parts.map(part => (
          <Part
            key={JSON.stringify([
              part.parent,
              part.resourceName,
              part.kind,
              part.name,
            ])}
            part={part}
            unfolded={part.action === 'update' && parts.length <= MAX_UNFOLDED}
          />
        ))}
      </Box>
    </div>
  );
}
