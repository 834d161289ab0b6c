import type { Platform } from '@crossplane-portal/plugin-crossplane-portal-common';
import Stack from '@mui/material/Stack';
import TextField from '@mui/material/TextField';
import Typography from '@mui/material/Typography';
import { useState } from 'react';
import { useSearchParams } from 'react-router-dom';
import { usePaths } from '../routes/usePaths';
import { useT } from '../translation';
import { CodeBlock } from '../ui/CodeBlock';
import { Panel } from '../ui/Panel';
import { Loaded } from '../ui/states';
import { TextLink } from '../ui/TextLink';
import { useUrlChoice } from '../ui/useUrlChoice';
import { ViewToggle } from '../ui/ViewToggle';
import { usePlatform } from './hooks';
import { ManagedResources } from './ManagedResources';
import { TablePanel } from './TablePanel';

type Definition = Platform['definitions']['items'][number];

const views = {
  active: ({ active }: Definition) => active,
  unused: ({ active, use }: Definition) => active && use === 'unused',
  inactive: ({ active }: Definition) => !active,
};
const VIEWS = Object.keys(views) as (keyof typeof views)[];

function Definitions({
  cluster,
  definitions,
}: {
  cluster: string;
  definitions: Platform['definitions'];
}) {
  const t = useT();
  const paths = usePaths();
  const [view, setView] = useUrlChoice('show', VIEWS);
  const [text, setText] = useState('');
  const found = definitions.items.filter(({ name }) =>
    name.includes(text.trim().toLowerCase()),
  );

  return (
    <TablePanel
      title={t('platform.managed.kinds')}
      none={t('platform.empty.kinds')}
      gaps={definitions.gaps}
      items={found.filter(views[view])}
      columns={{
        [t('platform.name')]: ({ name, kind }) =>
          kind ? (
            <TextLink to={paths.platform('managed', { cluster, kind: name })}>
              {name}
            </TextLink>
          ) : (
            name
          ),
        [t('platform.kind')]: ({ kind }) => kind,
        [t('platform.managed.use.title')]: ({ use }) =>
          t(`platform.managed.use.${use}`),
        [t('platform.managed.policies')]: ({ policies }) => policies.join(', '),
      }}
    >
      <Stack direction="row" flexWrap="wrap" gap={2}>
        <TextField
          size="small"
          type="search"
          label={t('platform.search')}
          value={text}
          onChange={event => setText(event.target.value)}
        />
        <ViewToggle
          label={t('activity.show')}
          views={VIEWS}
          labelOf={name =>
            t(`platform.managed.show.${name}`, {
              number: String(found.filter(views[name]).length),
            })
          }
          value={view}
          onChange={setView}
        />
      </Stack>
    </TablePanel>
  );
}

export function ManagedKinds({ cluster }: { cluster: string }) {
  const t = useT();
  const query = usePlatform(cluster);
  const definition = useSearchParams()[0].get('kind');
  if (definition)
    return <ManagedResources cluster={cluster} definition={definition} />;

  return (
    <Loaded query={query}>
      {({ definitions, policies, narrowerPolicy }) => (
        <>
          <Definitions cluster={cluster} definitions={definitions} />
          <TablePanel
            title={t('platform.managed.policies')}
            none={t('platform.empty.policies')}
            {...policies}
            columns={{
              [t('platform.name')]: ({ name }) => name,
              [t('platform.managed.matches')]: ({ matches }) => matches,
              [t('platform.managed.patterns')]: ({ activate }) =>
                activate.join(', '),
            }}
          />
          {narrowerPolicy && (
            <Panel title={t('platform.managed.narrower')}>
              <Typography variant="body2" color="text.secondary" mb={1.5}>
                {t('platform.managed.narrowerHelp')}
              </Typography>
              <CodeBlock
                label={t('platform.managed.narrower')}
                text={narrowerPolicy}
              />
            </Panel>
          )}
        </>
      )}
    </Loaded>
  );
}
