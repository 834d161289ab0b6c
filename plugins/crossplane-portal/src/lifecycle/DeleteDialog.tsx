import {
  offeringTitleOf,
  type DeletionPreview,
  type ObjectName,
  type PolicyMatch,
  type ResourceDetail,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import Box from '@mui/material/Box';
import TextField from '@mui/material/TextField';
import Typography from '@mui/material/Typography';
import { useQuery } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { usePortalClient } from '../api/hooks';
import { queryKeys } from '../api/queryKeys';
import { asksApproval } from '../preview/verdict';
import { usePaths } from '../routes/usePaths';
import { useT } from '../translation';
import { Disclosure } from '../ui/Disclosure';
import { EntityLink } from '../ui/EntityLink';
import { Note } from '../ui/Note';
import { Notice } from '../ui/Notice';
import { Loaded } from '../ui/states';
import { TextLink } from '../ui/TextLink';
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

/** Who uses it comes first, then what is lost. Its parts are folded. */
function Consequences({
  resource,
  deleted,
  orphaned,
  dependents,
  usedBy = [],
  warnings,
  policies = [],
}: DeletionPreview & { resource: ResourceDetail }) {
  const t = useT();
  const paths = usePaths();
  const cautions = policies
    .filter(policy => !asksApproval(policy) && !denies(policy))
    .map(({ message }) => message);
  const users = [
    ...[...new Set([...resource.components, ...dependents])]
      .filter(ref => !usedBy.some(user => user.entityRef === ref))
      .map(ref => <EntityLink to={ref} />),
    ...usedBy.map(user => (
      <TextLink to={paths.resource(user)}>
        {`${offeringTitleOf(user)} ${user.name}`}
      </TextLink>
    )),
  ];
  return (
    <>
      <Items title={t('lifecycle.delete.referrers')} items={users} />
      {!users.length && <Note>{t('lifecycle.delete.noUsers')}</Note>}
      <Notice severity="error" role="note" title={t('lifecycle.delete.final')}>
        {t(`lifecycle.delete.${orphaned.length ? 'someLost' : 'allLost'}`, {
          what: `${offeringTitleOf(resource)} ${resource.name}`,
        })}
      </Notice>
      <Items
        title={t('lifecycle.delete.orphaned')}
        items={orphaned.map(object =>
          object.externalName
            ? `${kindAndName(object)} (${object.externalName})`
            : kindAndName(object),
        )}
      />
      {deleted.length > 0 && (
        <Disclosure label={t('lifecycle.delete.parts')}>
          <Items
            title={t('lifecycle.delete.deleted')}
            items={deleted.map(kindAndName)}
          />
        </Disclosure>
      )}
      {[...new Set([...warnings, ...cautions])].map(warning => (
        <Notice key={warning} severity="warning">
          {warning}
        </Notice>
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
        <Notice severity="error" title={t('lifecycle.delete.denied')}>
          <Items items={denials.map(({ message }) => message)} />
        </Notice>
      )}
      {(blocked || blockers.length > 0) && (
        <Notice
          severity={blocked ? 'error' : 'warning'}
          title={t(`lifecycle.delete.${blocked ? 'blocked' : 'held'}`)}
        >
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
        </Notice>
      )}
      <Loaded query={query}>
        {preview => <Consequences {...preview} resource={resource} />}
      </Loaded>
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
