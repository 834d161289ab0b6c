import {
  specField,
  type JsonObject,
  type JsonSchema,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import Button from '@mui/material/Button';
import { useMemo, useState } from 'react';
import { useT } from '../translation';
import { Facts, type Fact } from '../ui/Facts';
import { Note } from '../ui/Note';
import { fieldLabel } from './fieldLabel';
import { authoredPartOf, settingsOf } from './settingsOf';
import { Value } from './Value';

/** More settings than this start folded. */
const SHOWN_AT_FIRST = 12;

/** Values under the form's own labels and units. Without a schema, the keys stand for the labels. */
export function Settings(props: {
  spec: JsonObject;
  schema?: JsonSchema;
  /** Shown before them. */
  leading?: Fact[];
}) {
  const { spec, schema, leading = [] } = props;
  const t = useT();
  const [all, setAll] = useState(false);
  const settings = useMemo(
    () => settingsOf(authoredPartOf(spec, schema), schema && specField(schema)),
    [spec, schema],
  );
  const shown = all ? settings : settings.slice(0, SHOWN_AT_FIRST);
  if (!settings.length && !leading.length)
    return <Note>{t('resources.page.noSettings')}</Note>;
  return (
    <>
      <Facts
        facts={[
          ...leading,
          ...shown.map(({ path, ...setting }): Fact => [
            fieldLabel(['spec', ...path], schema, t),
            <Value {...setting} />,
          ]),
        ]}
      />
      {shown.length < settings.length && (
        <Button size="small" sx={{ mt: 1 }} onClick={() => setAll(true)}>
          {t('changes.diff.more', { count: settings.length - shown.length })}
        </Button>
      )}
    </>
  );
}
