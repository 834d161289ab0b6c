import type {
  DeletionPreview,
  ObjectName,
  PolicyMatch,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import Alert from '@mui/material/Alert';
import AlertTitle from '@mui/material/AlertTitle';
import Box from '@mui/material/Box';
import TextField from '@mui/material/TextField';
import Typography from '@mui/material/Typography';
import { useQuery } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { usePortalClient } from '../api/hooks';
import { queryKeys } from '../api/queryKeys';
import { asksApproval } from '../preview/verdict';
import { EntityLink } from '../ui/EntityLink';
import { Loaded } from '../ui/states';
import { TextLink } from '../ui/TextLink';
import { usePaths } from '../routes/usePaths';
import { useT } from '../translation';
import { ChangeDialog, type DialogProps } from './ChangeDialog';

const denies = ({ effect }: PolicyMatch) => effect === 'deny';
const kindAndName = ({ kind, name }: ObjectName) => `${kind} ${name}`;

function Items({ title, items }: { title?: string; items: ReactNode[] }) {
  return items.length ? (
    <div>
      {title && (
        <Typography component="h3" variant="body2" fontWeight={700}>
          {title}
        </Typography>
      )}
      <Box
        component="ul"
        aria-label={title}
        sx={{ my: 0.5, pl: 2.5, typography: 'body2' }}
      >
        {items.map((item, index) => (
          <li key={index}>{item}</li>
        ))}
      </Box>
    </div>
  ) : null;
}

function Consequences({
  deleted,
  orphaned,
  dependents,
  usedBy = [],
  warnings,
  policies = [],
}: DeletionPreview) {
  const t = useT();
  const paths = usePaths();
  const cautions = policies
    .filter(policy => !asksApproval(policy) && !denies(policy))
    .map(({ message }) => message);
  return (
    <>
      <Items
        title={t('lifecycle.delete.referrers')}
        items={usedBy.map(user => (
          <TextLink to={paths.resource(user)}>
            {`${user.offeringTitle ?? user.kind} ${user.name}`}
          </TextLink>
        ))}
      />
      <Items
        title={t('lifecycle.delete.deleted')}
        items={deleted.map(kindAndName)}
      />
      <Items
        title={t('lifecycle.delete.orphaned')}
        items={orphaned.map(object =>
          object.externalName
            ? `${kindAndName(object)} (${object.externalName})`
            : kindAndName(object),
        )}
      />
      <Items
        title={t('lifecycle.delete.dependents')}
        items={dependents
          .filter(ref => !usedBy.some(user => user.entityRef === ref))
          .map(ref => (
            <EntityLink to={ref} />
          ))}
      />
      {[...new Set([...warnings, ...cautions])].map(warning => (
        <Alert key={warning} severity="warning">
          {warning}
        </Alert>
      ))}
    </>
  );
}

export function DeleteDialog(props: DialogProps) {
  const { resource } = props;
  const { name, kind, uid } = resource;
  const t = useT();
  const client = usePortalClient();
  const [typed, setTyped] = useState('');
  const query = useQuery({
    queryKey: [...queryKeys.resource(resource, 'tree'), 'deletion'],
    queryFn: ({ signal }) =>
      client.previewDeletion({ params: resource, signal }),
    // An old preview must never stand in for the present one.
    gcTime: 0,
  });
  const blockers = query.data?.blockers ?? [];
  // A Usage of the resource itself refuses the delete. One of a part only makes the teardown wait.
  const blocked =
    resource.protected ||
    blockers.some(
      ({ protects }) => protects.kind === kind && protects.name === name,
    );
  const denials = query.data?.policies?.filter(denies) ?? [];
  const ready = query.data && !blocked && !denials.length;

  return (
    <ChangeDialog
      {...props}
      destructive
      title={t('lifecycle.delete.title', { name })}
      confirm={t('lifecycle.delete.confirm')}
      policies={ready ? query.data?.policies : undefined}
      takesReason={!!ready}
      send={
        ready && typed.trim() === name
          ? (_, reason) =>
              client.deleteResource({
                params: resource,
                query: { uid, reason },
              })
          : undefined
      }
    >
      {denials.length > 0 && (
        <Alert severity="error">
          <AlertTitle>{t('lifecycle.delete.denied')}</AlertTitle>
          <Items items={denials.map(({ message }) => message)} />
        </Alert>
      )}
      {(blocked || blockers.length > 0) && (
        <Alert severity={blocked ? 'error' : 'warning'}>
          <AlertTitle>
            {t(`lifecycle.delete.${blocked ? 'blocked' : 'held'}`)}
          </AlertTitle>
          <Items
            items={blockers.map(({ usage, protects, by, reason }) => {
              const names = {
                usage: kindAndName(usage),
                protects: kindAndName(protects),
              };
              const sentence = by
                ? t('lifecycle.delete.usedBy', {
                    ...names,
                    by: kindAndName(by),
                  })
                : t('lifecycle.delete.protectedBy', names);
              return reason ? `${sentence}: ${reason}` : sentence;
            })}
          />
          {resource.protected && t('lifecycle.delete.unprotect')}
        </Alert>
      )}
      <Loaded query={query}>{preview => <Consequences {...preview} />}</Loaded>
      {ready && (
        <TextField
          size="small"
          autoComplete="off"
          label={t('lifecycle.delete.typeName', { name })}
          value={typed}
          onChange={event => setTyped(event.target.value)}
        />
      )}
    </ChangeDialog>
  );
}
