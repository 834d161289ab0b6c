import {
  labelOf,
  type TreeNode,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import ChildIcon from '@mui/icons-material/SubdirectoryArrowRight';
import Link from '@mui/material/Link';
import Stack from '@mui/material/Stack';
import Typography from '@mui/material/Typography';
import { useT } from '../translation';
import { DataTable } from '../ui/DataTable';
import { Note } from '../ui/Note';
import { RelativeTime } from '../ui/RelativeTime';
import { layOut } from './layout';
import { NodeBadge } from './NodeBadge';

export interface TreeProps {
  nodes: TreeNode[];
  onSelect: (id: string) => void;
}

/** What a part is for, by its name in the Composition. The resource itself goes by its own name. */
export const roleOf = ({ parentId, name, logicalName, kind }: TreeNode) =>
  parentId ? labelOf(logicalName ?? kind) : name;

export function WrappedObject({ wrapped }: Pick<TreeNode, 'wrapped'>) {
  const t = useT();
  return wrapped ? (
    <Typography variant="body2" color="text.secondary">
      {t('tree.wraps', { kind: wrapped.kind, name: wrapped.name })}{' '}
      <NodeBadge state={wrapped.state} />
    </Typography>
  ) : null;
}

export function TreeTable({ nodes, onSelect }: TreeProps) {
  const t = useT();
  return (
    <DataTable
      stacked
      label={t('resources.page.parts')}
      columns={[
        t('tree.part'),
        t('tree.stateColumn'),
        t('tree.object'),
        t('tree.created'),
        t('tree.message'),
      ]}
      rows={layOut(nodes).map(({ node, column }) => ({
        key: node.id,
        cells: [
          <Stack direction="row" gap={0.5} pl={Math.max(0, column - 1) * 2.5}>
            {column > 0 && <ChildIcon color="disabled" sx={{ fontSize: 16 }} />}
            <div>
              <Link
                component="button"
                variant="body2"
                underline="hover"
                textAlign="left"
                onClick={() => onSelect(node.id)}
              >
                {roleOf(node)}
              </Link>
              <WrappedObject wrapped={node.wrapped} />
            </div>
          </Stack>,
          <NodeBadge state={node.state} />,
          <Note>{`${node.kind} ${node.name}`}</Note>,
          node.createdAt && <RelativeTime time={node.createdAt} />,
          node.message,
        ],
      }))}
    />
  );
}
