import type {
  Connection,
  ConnectionSecret,
  ResourceDetail,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import KeyIcon from '@mui/icons-material/KeyOutlined';
import MenuItem from '@mui/material/MenuItem';
import Stack from '@mui/material/Stack';
import TextField from '@mui/material/TextField';
import Typography from '@mui/material/Typography';
import { useState } from 'react';
import { useConnection } from '../api/resourceHooks';
import { useT } from '../translation';
import { Notice } from '../ui/Notice';
import { Panel } from '../ui/Panel';
import { Empty, Loaded, Loading } from '../ui/states';
import { SecretView } from './SecretView';

const idOf = ({ namespace, name }: ConnectionSecret) => `${namespace}/${name}`;

function Secrets({
  resource,
  secrets,
  withheld,
  canReveal,
}: Connection & { resource: ResourceDetail }) {
  const t = useT();
  const [chosen, choose] = useState<string>();
  const secret =
    secrets.find(candidate => idOf(candidate) === chosen) ?? secrets.at(0);

  const heading =
    secret && secrets.length > 1 ? (
      <TextField
        select
        fullWidth
        size="small"
        label={t('connection.secret')}
        value={idOf(secret)}
        onChange={event => choose(event.target.value)}
      >
        {secrets.map(option => (
          <MenuItem key={idOf(option)} value={idOf(option)}>
            {option.namespace === resource.namespace
              ? option.name
              : idOf(option)}
          </MenuItem>
        ))}
      </TextField>
    ) : (
      <Typography variant="body2" sx={{ overflowWrap: 'anywhere' }}>
        {t('connection.secret')} <strong>{secret?.name}</strong>
      </Typography>
    );

  return (
    <Stack gap={1.5}>
      {secret && (
        // The key hides the values when the Secret, or the right to see it, changes.
        <SecretView
          key={`${idOf(secret)} ${canReveal}`}
          resource={resource}
          secret={secret}
          canReveal={canReveal}
          heading={heading}
        />
      )}
      {!secret &&
        !withheld.length &&
        (['ready', 'degraded', 'deleting'].includes(resource.health) ? (
          <Typography variant="body2" color="text.secondary">
            {t('connection.none')}
          </Typography>
        ) : (
          <Empty
            icon={<KeyIcon fontSize="inherit" />}
            title={t('connection.waiting')}
            description={t('connection.waitingHint')}
          />
        ))}
      {withheld.map(({ name, reason }) => (
        <Notice key={name} severity="warning">
          {t('connection.withheld', { name, reason })}
        </Notice>
      ))}
    </Stack>
  );
}

/** A resource's credentials: live, and masked until asked for. */
export function ConnectionCard({ resource }: { resource: ResourceDetail }) {
  const t = useT();
  return (
    <Panel title={t('connection.title')}>
      <Loaded query={useConnection(resource)} loading={<Loading rows={4} />}>
        {connection => <Secrets resource={resource} {...connection} />}
      </Loaded>
    </Panel>
  );
}
