import type { TreeNode } from '@crossplane-portal/plugin-crossplane-portal-common';
import Box from '@mui/material/Box';
import ButtonBase from '@mui/material/ButtonBase';
import Stack from '@mui/material/Stack';
import { useTheme } from '@mui/material/styles';
import Typography from '@mui/material/Typography';
import {
  Controls,
  Handle,
  Position,
  ReactFlow,
  type Node,
  type NodeProps,
} from '@xyflow/react';
import { useMemo } from 'react';
import { useT } from '../translation';
import { layOut } from './layout';
import { NodeBadge } from './NodeBadge';
import { roleOf, type TreeProps } from './TreeTable';
import '@xyflow/react/dist/style.css';

const size = { width: 260, height: 64 };
const step = { x: size.width + 70, y: size.height + 16 };

type ObjectNode = Node<{ node: TreeNode }>;

function ObjectBox({ data: { node } }: NodeProps<ObjectNode>) {
  const hidden = { visibility: 'hidden' } as const;
  return (
    <>
      <Handle type="target" position={Position.Left} style={hidden} />
      <ButtonBase
        focusRipple
        title={node.message ?? node.name}
        sx={{
          ...size,
          display: 'block',
          px: 1.5,
          textAlign: 'left',
          bgcolor: 'background.paper',
          color: 'text.primary',
          border: node.state === 'error' ? 2 : 1,
          borderColor:
            node.state === 'error' ? 'error.main' : 'action.disabled',
          borderRadius: 2,
          '&:hover': { boxShadow: 2 },
        }}
      >
        <Stack component="span" direction="row" alignItems="center" gap={1}>
          <Typography
            component="span"
            variant="body2"
            fontWeight={700}
            flex={1}
            noWrap
          >
            {roleOf(node)}
          </Typography>
          <NodeBadge state={node.state} />
        </Stack>
        <Typography
          component="span"
          display="block"
          variant="body2"
          color="text.secondary"
          noWrap
        >
          {node.wrapped ? `${node.kind} → ${node.wrapped.kind}` : node.kind}{' '}
          {node.name}
        </Typography>
      </ButtonBase>
      <Handle type="source" position={Position.Right} style={hidden} />
    </>
  );
}

const nodeTypes = { object: ObjectBox };

export function TreeGraph({ nodes, onSelect }: TreeProps) {
  const t = useT();
  const { palette } = useTheme();
  const graph = useMemo(
    () => ({
      nodes: layOut(nodes).map(({ node, column, row }): ObjectNode => ({
        id: node.id,
        type: 'object',
        position: { x: column * step.x, y: row * step.y },
        data: { node },
        ...size,
        // Without this, each update would hide the edges until it is measured again.
        measured: size,
      })),
      edges: nodes.flatMap(({ id, parentId }) =>
        parentId
          ? [{ id, source: parentId, target: id, type: 'smoothstep' }]
          : [],
      ),
    }),
    [nodes],
  );
  const height =
    Math.max(0, ...graph.nodes.map(node => node.position.y)) + 2 * step.y;

  return (
    <Box
      sx={{
        height: Math.min(Math.max(height, 280), 620),
        '& .react-flow .react-flow__attribution': {
          background: 'none',
          '& a': { color: 'text.primary' },
        },
      }}
    >
      <ReactFlow
        // It fits the view only at first, so it starts again when the tree changes shape.
        key={nodes.length}
        {...graph}
        nodeTypes={nodeTypes}
        defaultEdgeOptions={{ style: { stroke: palette.text.secondary } }}
        onNodeClick={(_, node) => onSelect(node.id)}
        forceColorMode={palette.mode}
        style={{ background: 'transparent' }}
        fitView
        fitViewOptions={{ maxZoom: 1 }}
        minZoom={0.1}
        nodesDraggable={false}
        nodesConnectable={false}
        nodesFocusable={false}
        edgesFocusable={false}
        elementsSelectable={false}
        zoomOnScroll={false}
        preventScrolling={false}
        ariaLabelConfig={{
          'controls.zoomIn.ariaLabel': t('tree.zoomIn'),
          'controls.zoomOut.ariaLabel': t('tree.zoomOut'),
          'controls.fitView.ariaLabel': t('tree.fit'),
        }}
      >
        <Controls showInteractive={false} />
      </ReactFlow>
    </Box>
  );
}
