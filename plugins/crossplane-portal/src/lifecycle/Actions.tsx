import { resourceKey } from '@crossplane-portal/plugin-crossplane-portal-common';
import MoreIcon from '@mui/icons-material/ArrowDropDown';
import ReconcileIcon from '@mui/icons-material/Autorenew';
import AnotherIcon from '@mui/icons-material/ContentCopy';
import DeleteIcon from '@mui/icons-material/DeleteOutline';
import EditIcon from '@mui/icons-material/EditOutlined';
import RevisionIcon from '@mui/icons-material/History';
import UnlockIcon from '@mui/icons-material/LockOpen';
import LockIcon from '@mui/icons-material/LockOutlined';
import PauseIcon from '@mui/icons-material/Pause';
import ResumeIcon from '@mui/icons-material/PlayArrow';
import Button from '@mui/material/Button';
import ListItemIcon from '@mui/material/ListItemIcon';
import Menu from '@mui/material/Menu';
import MenuItem from '@mui/material/MenuItem';
import { useState } from 'react';
import { Link, useNavigate } from 'react-router-dom';
import { useOfferings } from '../api/hooks';
import { usePaths } from '../routes/usePaths';
import { useT } from '../translation';
import { DeleteDialog } from './DeleteDialog';
import { ResumeDialog } from './ResumeDialog';
import { RevisionDialog } from './RevisionDialog';
import { useClickedChange, type ChangeProps } from './useChange';

/** What the caller may do to a resource, and nothing else. */
export function Actions(props: ChangeProps) {
  const { resource } = props;
  const { uid, allowed, health } = resource;
  const t = useT();
  const paths = usePaths();
  const navigate = useNavigate();
  const change = useClickedChange(props);
  const [anchor, setAnchor] = useState<Element>();
  const [dialog, setDialog] = useState<'resume' | 'revision' | 'delete'>();

  const canCreate = useOfferings().data?.items.some(
    ({ cluster, name, canCreate: open }) =>
      open && cluster === resource.cluster && name === resource.offering,
  );
  const canUpdate = allowed.update && health !== 'deleting';
  // Some actions have no form in Git.
  const canWrite = canUpdate && resource.delivery !== 'pull-request';
  const canDelete = allowed.delete && health !== 'deleting';
  // A pause holds up a teardown, and health then says only `deleting`.
  const paused =
    health === 'paused' ||
    (health === 'deleting' &&
      resource.conditions.some(({ reason }) => reason === 'ReconcilePaused'));
  const params = resource;
  const enabled = !resource.protected;

  const items = [
    {
      offered: canWrite && !paused,
      label: t('lifecycle.reconcile'),
      icon: <ReconcileIcon />,
      run: (label: string) =>
        change.send(label, {
          send: client => client.reconcile({ params, body: { uid } }),
          done: t('lifecycle.reconciled'),
        }),
    },
    {
      offered: paused ? allowed.update : canUpdate,
      label: t(`lifecycle.${paused ? 'resume' : 'pause'}`),
      icon: paused ? <ResumeIcon /> : <PauseIcon />,
      // A teardown that goes on composes nothing, so it has no preview.
      run:
        health === 'paused'
          ? () => setDialog('resume')
          : (label: string) =>
              change.send(label, {
                send: client =>
                  client.setPaused({ params, body: { uid, paused: !paused } }),
                isMoot: now => !paused && now.health === 'paused',
              }),
    },
    {
      offered: canUpdate && resource.composition.revisions.length > 0,
      label: t('lifecycle.revision.open'),
      icon: <RevisionIcon />,
      run: () => setDialog('revision'),
    },
    {
      offered: canCreate,
      label: t('lifecycle.another'),
      icon: <AnotherIcon />,
      run: () =>
        navigate(paths.request(resource, { like: resourceKey(resource) })),
    },
    {
      offered: resource.protected ? canUpdate && canDelete : canWrite,
      label: t(`lifecycle.${resource.protected ? 'unprotect' : 'protect'}`),
      icon: resource.protected ? <UnlockIcon /> : <LockIcon />,
      run: (label: string) =>
        change.send(label, {
          send: client =>
            client.setProtection({ params, body: { uid, enabled } }),
          isMoot: now => now.protected === enabled,
        }),
    },
    {
      offered: canDelete,
      label: t('lifecycle.delete.open'),
      icon: <DeleteIcon color="error" />,
      run: () => setDialog('delete'),
    },
  ].filter(item => item.offered);
  const close = () => setDialog(undefined);

  return (
    <>
      {canUpdate && (
        <Button
          variant="outlined"
          startIcon={<EditIcon />}
          component={Link}
          to={paths.edit(resource)}
        >
          {t('lifecycle.edit')}
        </Button>
      )}
      {items.length > 0 && (
        <Button
          variant="outlined"
          endIcon={<MoreIcon />}
          aria-haspopup="menu"
          aria-expanded={Boolean(anchor)}
          onClick={event => setAnchor(event.currentTarget)}
        >
          {t('lifecycle.actions')}
        </Button>
      )}
      <Menu
        open={Boolean(anchor)}
        anchorEl={anchor}
        onClose={() => setAnchor(undefined)}
      >
        {items.map(({ label, icon, run }) => (
          <MenuItem
            key={label}
            disabled={change.isPending}
            onClick={() => {
              setAnchor(undefined);
              run(label);
            }}
          >
            <ListItemIcon sx={{ '& svg': { fontSize: 20 } }}>
              {icon}
            </ListItemIcon>
            {label}
          </MenuItem>
        ))}
      </Menu>
      {dialog === 'resume' && <ResumeDialog {...props} onClose={close} />}
      {dialog === 'revision' && <RevisionDialog {...props} onClose={close} />}
      {dialog === 'delete' && <DeleteDialog {...props} onClose={close} />}
    </>
  );
}
