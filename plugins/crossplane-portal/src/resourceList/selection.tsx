import type { ResourceSummary } from '@crossplane-portal/plugin-crossplane-portal-common';
import Checkbox from '@mui/material/Checkbox';
import { useState } from 'react';
import { useT } from '../translation';

/** Within a caller's default limit of writes a minute. */
export const MAX_SELECTED = 50;

/** Whether anyone could change it. Who may is found out before anything is sent. */
const isSelectable = ({ uid, readOnly, health }: ResourceSummary) =>
  !!uid && !readOnly && health !== 'deleting';

/** Which rows are ticked. It goes by UID, so a row that leaves the list, or a namesake that takes its place, is never acted on. */
export function useRowSelection(items: ResourceSummary[]) {
  const [uids, setUids] = useState<string[]>([]);
  const selectable = items.filter(isSelectable);
  const selected = selectable.filter(({ uid }) => uids.includes(uid));
  return {
    selectable,
    selected,
    select: (resources: ResourceSummary[]) =>
      setUids(resources.slice(0, MAX_SELECTED).map(({ uid }) => uid)),
  };
}

export type RowSelection = ReturnType<typeof useRowSelection>;

export function SelectAll({ selection }: { selection: RowSelection }) {
  const { selectable, selected, select } = selection;
  const t = useT();
  const isSome = selected.length > 0;
  return (
    <Checkbox
      size="small"
      color="primary"
      checked={
        isSome && selected.length >= Math.min(selectable.length, MAX_SELECTED)
      }
      disabled={!selectable.length}
      inputProps={{
        'aria-label': t('bulk.selectAll', { limit: String(MAX_SELECTED) }),
      }}
      onChange={(_, checked) => select(checked ? selectable : [])}
    />
  );
}

export function SelectRow(props: {
  selection: RowSelection;
  resource: ResourceSummary;
}) {
  const { resource } = props;
  const { selected, select } = props.selection;
  const t = useT();
  if (!isSelectable(resource)) return null;
  const others = selected.filter(({ uid }) => uid !== resource.uid);
  return (
    <Checkbox
      size="small"
      color="primary"
      checked={others.length < selected.length}
      disabled={others.length >= MAX_SELECTED}
      inputProps={{ 'aria-label': t('bulk.select', { name: resource.name }) }}
      onChange={(_, checked) =>
        select(checked ? [...others, resource] : others)
      }
    />
  );
}
