import type { ResourceAddress } from '@crossplane-portal/plugin-crossplane-portal-common';
import { lazy, Suspense, useState } from 'react';
import { useTree } from '../api/resourceHooks';
import { useT } from '../translation';
import { Panel } from '../ui/Panel';
import { Loaded, Loading } from '../ui/states';
import { useUrlChoice } from '../ui/useUrlChoice';
import { ViewToggle } from '../ui/ViewToggle';
import { ObjectDrawer } from './ObjectDrawer';
import { TreeTable } from './TreeTable';

const TreeGraph = lazy(() =>
  import('./TreeGraph').then(m => ({ default: m.TreeGraph })),
);

const views = { table: TreeTable, graph: TreeGraph };
const VIEWS = ['table', 'graph'] as const;

export function TreePanel({ resource }: { resource: ResourceAddress }) {
  const t = useT();
  const query = useTree(resource);
  const [view, setView] = useUrlChoice('parts', VIEWS);
  const [selectedId, select] = useState<string>();
  const selected = query.data?.find(node => node.id === selectedId);
  const Tree = views[view];

  return (
    <Panel
      title={t('resources.page.parts')}
      actions={
        <ViewToggle
          label={t('tree.view')}
          views={VIEWS}
          labelOf={one => t(`tree.${one}`)}
          value={view}
          onChange={setView}
        />
      }
    >
      <Suspense fallback={<Loading />}>
        <Loaded query={query}>
          {nodes => <Tree nodes={nodes} onSelect={select} />}
        </Loaded>
      </Suspense>
      {selected && (
        <ObjectDrawer
          resource={resource}
          node={selected}
          onClose={() => select(undefined)}
        />
      )}
    </Panel>
  );
}
