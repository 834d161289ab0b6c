import type { OfferingAction } from '@crossplane-portal/plugin-crossplane-portal-common';
import Button from '@mui/material/Button';
import Stack from '@mui/material/Stack';
import { lazy, Suspense, useState } from 'react';
import { Link } from 'react-router-dom';
import { usePaths } from '../routes/usePaths';
import { useT } from '../translation';
import type { ChangeProps } from './useChange';

const ActionDialog = lazy(async () => ({
  default: (await import('./ActionDialog')).ActionDialog,
}));

/** A button for each of the offering's own actions that the resource has now. */
export function OfferingActions(props: ChangeProps) {
  const { cluster, namespace, components, actions = [] } = props.resource;
  const t = useT();
  const paths = usePaths();
  // Kept as it was opened, since a new schema would rebuild its form.
  const [open, setOpen] = useState<OfferingAction>();
  return (
    <>
      {actions.length > 0 && (
        <Stack
          role="group"
          aria-label={t('lifecycle.action.group')}
          direction="row"
          flexWrap="wrap"
          gap={1}
        >
          {actions.map(action => (
            <Button
              key={action.name}
              variant="outlined"
              sx={{ textTransform: 'none', overflowWrap: 'anywhere' }}
              {...(action.request
                ? {
                    component: Link,
                    to: paths.request(
                      { cluster, offering: action.request.offering },
                      {
                        namespace,
                        component: components,
                        spec: JSON.stringify(action.request.spec),
                      },
                    ),
                  }
                : { onClick: () => setOpen(action) })}
            >
              {action.title}
            </Button>
          ))}
        </Stack>
      )}
      {open && (
        <Suspense fallback={null}>
          <ActionDialog
            {...props}
            action={open}
            onClose={() => setOpen(undefined)}
          />
        </Suspense>
      )}
    </>
  );
}
