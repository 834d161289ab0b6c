import type { PlatformGap } from '@crossplane-portal/plugin-crossplane-portal-common';
import Button from '@mui/material/Button';
import Stack from '@mui/material/Stack';
import Typography from '@mui/material/Typography';
import { useState, type ReactNode } from 'react';
import { useT } from '../translation';
import { DataTable } from '../ui/DataTable';
import { Disclosure } from '../ui/Disclosure';
import { Notice } from '../ui/Notice';
import { Panel } from '../ui/Panel';

const PAGE = 50;

/** More warnings than this are folded into one. */
const MAX_WARNINGS = 2;

export function Gaps({ gaps }: { gaps: PlatformGap[] }) {
  const t = useT();
  const distinct = [...new Map(gaps.map(gap => [gap.problem, gap])).values()];
  const warnings = distinct.filter(({ state }) => state !== 'absent');
  const folded = warnings.length > MAX_WARNINGS ? warnings : [];
  return (
    <>
      {distinct
        .filter(gap => !folded.includes(gap))
        .map(({ state, problem }) => (
          <Notice
            key={problem}
            severity={state === 'absent' ? 'info' : 'warning'}
          >
            {problem}
          </Notice>
        ))}
      {folded.length > 0 && (
        <Notice severity="warning">
          <Disclosure
            label={t('platform.gaps', { number: String(folded.length) })}
          >
            {folded.map(({ problem }) => (
              <span key={problem}>{problem}</span>
            ))}
          </Disclosure>
        </Notice>
      )}
    </>
  );
}

/** A list as a table. What could not be read is said first, and is never shown as "none". */
export function TablePanel<Item>(props: {
  title: string;
  items: Item[];
  gaps?: PlatformGap[];
  columns: Record<string, (item: Item) => ReactNode>;
  actions?: ReactNode;
  /** Shown above the table. */
  children?: ReactNode;
  /** Shown below it. */
  footer?: ReactNode;
  /** Said in place of an empty table: what would be here. */
  none: string;
  /** Needed where a row keeps state of its own. */
  keyOf?(item: Item): string;
  pageSize?: number;
  /** Set while the server has more. */
  onMore?: () => void;
}) {
  const { title, items, gaps = [], columns, onMore } = props;
  const t = useT();
  const [shown, setShown] = useState(props.pageSize ?? PAGE);
  const rows = items.slice(0, shown).map((item, i) => ({
    key: props.keyOf?.(item) ?? String(i),
    cells: Object.values(columns).map(cell => cell(item)),
  }));

  return (
    <Panel title={title} actions={props.actions}>
      <Stack gap={1.5}>
        <Gaps gaps={gaps} />
        {props.children}
        {rows.length > 0 && (
          <DataTable
            label={title}
            stacked={Object.keys(columns).length > 2}
            columns={Object.keys(columns)}
            rows={rows}
          />
        )}
        {!rows.length && !gaps.length && (
          <Typography variant="body2" color="text.secondary">
            {props.none}
          </Typography>
        )}
        {(items.length > shown || onMore) && (
          <Button
            sx={{ alignSelf: 'center' }}
            onClick={() => {
              setShown(shown + PAGE);
              if (shown + PAGE > items.length) onMore?.();
            }}
          >
            {t('platform.more')}
          </Button>
        )}
        {props.footer}
      </Stack>
    </Panel>
  );
}
