import type {
  ResourceAddress,
  TreeNode,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import CloseIcon from '@mui/icons-material/Close';
import Drawer from '@mui/material/Drawer';
import IconButton from '@mui/material/IconButton';
import Stack from '@mui/material/Stack';
import { useTreeObject } from '../api/resourceHooks';
import { usePaths } from '../routes/usePaths';
import { Conditions } from '../status/Conditions';
import { useT } from '../translation';
import { Facts } from '../ui/Facts';
import { Manifest } from '../ui/Manifest';
import { Notice } from '../ui/Notice';
import { PageHeading } from '../ui/PageHeading';
import { Panel } from '../ui/Panel';
import { RelativeTime } from '../ui/RelativeTime';
import { Loaded } from '../ui/states';
import { TextLink } from '../ui/TextLink';
import { Drift } from './Drift';
import { NodeBadge } from './NodeBadge';
import { WrappedObject } from './TreeTable';

function WholeObject({
  resource,
  uid,
}: {
  resource: ResourceAddress;
  uid: string;
}) {
  const t = useT();
  return (
    <Loaded query={useTreeObject(resource, uid)}>
      {({ managed, manifest }) => (
        <>
          {managed && <Drift {...managed} />}
          <Panel title={t('resources.page.yaml')}>
            <Manifest manifest={manifest} />
          </Panel>
        </>
      )}
    </Loaded>
  );
}

export function ObjectDrawer(props: {
  resource: ResourceAddress;
  node: TreeNode;
  onClose: () => void;
}) {
  const { resource, node, onClose } = props;
  const t = useT();
  const paths = usePaths();
  const readable = !['missing', 'unreadable', 'foreign'].includes(node.state);

  return (
    <Drawer
      open
      anchor="right"
      onClose={onClose}
      PaperProps={{
        role: 'dialog',
        'aria-label': `${node.kind} ${node.name}`,
        sx: { width: 'min(760px, 100vw)', p: 3 },
      }}
    >
      <PageHeading
        title={node.name}
        badges={<NodeBadge state={node.state} />}
        subtitle={
          node.resource && node.parentId ? (
            <>
              {node.kind} ·{' '}
              <TextLink to={paths.resource(node.resource)}>
                {t('tree.open')}
              </TextLink>
            </>
          ) : (
            node.kind
          )
        }
        actions={
          <IconButton aria-label={t('shell.close')} onClick={onClose}>
            <CloseIcon />
          </IconButton>
        }
      />
      <Stack gap={2}>
        {node.message && (
          <Notice severity={node.state === 'error' ? 'error' : 'info'}>
            {node.message}
          </Notice>
        )}
        <WrappedObject wrapped={node.wrapped} />
        <Facts
          facts={[
            [t('tree.apiVersion'), node.apiVersion],
            [t('resources.field.namespace'), node.namespace],
            [t('tree.logicalName'), node.logicalName],
            [
              t('tree.created'),
              node.createdAt && <RelativeTime time={node.createdAt} />,
            ],
          ]}
        />
        {node.conditions.length > 0 && (
          <Panel title={t('resources.conditions.title')}>
            <Conditions conditions={node.conditions} />
          </Panel>
        )}
        {readable && node.uid && (
          <WholeObject resource={resource} uid={node.uid} />
        )}
      </Stack>
    </Drawer>
  );
}
