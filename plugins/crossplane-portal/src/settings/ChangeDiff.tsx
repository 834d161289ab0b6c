import {
  formatPath,
  REDACTED,
  type ChangedField,
  type JsonSchema,
  type OfferingAddress,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import Box from '@mui/material/Box';
import { useT } from '../translation';
import { Facts } from '../ui/Facts';
import { Note } from '../ui/Note';
import { PAUSED, useFieldLabel, useFieldSchema } from './fieldLabel';
import { Aside, Value } from './Value';

/** How many settings a brief diff shows. */
const BRIEF_FIELDS = 5;

/** Crossplane takes only the text `true` for a pause. */
const sidesOf = ({ path, before, after }: ChangedField) =>
  path[0] === 'metadata' && path[2] === PAUSED
    ? { before: before === 'true', after: after === 'true' }
    : { before, after };

function Values(props: {
  field: ChangedField;
  sides: Sides;
  schema?: JsonSchema;
  brief?: boolean;
}) {
  const { field, sides, ...shown } = props;
  const values = sidesOf(field);
  const { before, after } = values;
  const t = useT();
  if (field.unknown) return <Aside text={t('changes.diff.unknown')} />;
  if (sides !== 'both') return <Value value={values[sides]} {...shown} />;
  if (before === REDACTED && after === REDACTED)
    return <Aside text={t('changes.diff.hiddenChanged')} />;
  return (
    <Box display="flex" flexWrap="wrap" alignItems="baseline" columnGap={1}>
      <Value value={before} {...shown} />{' '}
      <span role="img" aria-label={t('changes.diff.to')}>
        →
      </span>{' '}
      <Box fontWeight={700} minWidth={0}>
        <Value value={after} {...shown} />
      </Box>
    </Box>
  );
}

type Sides = 'before' | 'after' | 'both';

/** A new resource has nothing before, and a deleted one nothing after. */
const sidesByAction: Partial<Record<string, Sides>> = {
  create: 'after',
  delete: 'before',
};

/** The settings that a change moves, under the form's own labels. */
export function ChangeDiff(props: {
  change: OfferingAddress & { action: string; diff: ChangedField[] };
  /** Cuts it short, for a list whose entries link to the whole. */
  brief?: boolean;
}) {
  const { change, brief } = props;
  const t = useT();
  const labelAt = useFieldLabel(change);
  const schemaAt = useFieldSchema(change);
  const sides = sidesByAction[change.action] ?? 'both';
  const shown = brief ? change.diff.slice(0, BRIEF_FIELDS) : change.diff;
  const count = change.diff.length - shown.length;
  return (
    <>
      <Facts
        facts={shown.map(field => [
          labelAt(field.path),
          <div title={formatPath(field.path)}>
            <Values
              field={field}
              sides={sides}
              schema={schemaAt(field.path)}
              brief={brief}
            />
          </div>,
        ])}
      />
      {count > 0 && <Note>{t('changes.diff.more', { count })}</Note>}
    </>
  );
}
