/* The short lists of the home page. */

import type { ResourceSummary } from '@crossplane-portal/plugin-crossplane-portal-common';
import Box from '@mui/material/Box';
import Stack from '@mui/material/Stack';
import type { ReactNode } from 'react';
import { usePaths } from '../routes/usePaths';
import { ResourceIcon } from '../status/ResourceIcon';
import { Note } from '../ui/Note';
import { TextLink } from '../ui/TextLink';

export function Row(props: {
  icon: ReactNode;
  title: ReactNode;
  note: ReactNode;
  /** Shown at its end. */
  children?: ReactNode;
}) {
  return (
    <Stack
      component="li"
      direction="row"
      alignItems="center"
      gap={1.5}
      sx={{
        py: 1,
        typography: 'body2',
        overflowWrap: 'anywhere',
        '& + &': { borderTop: 1, borderColor: 'divider' },
      }}
    >
      {props.icon}
      <Box flex={1} minWidth={0}>
        {props.title}
        <Note>{props.note}</Note>
      </Box>
      {props.children}
    </Stack>
  );
}

export function ResourceRow(props: {
  resource: ResourceSummary;
  note: ReactNode;
  children?: ReactNode;
}) {
  const { resource, ...row } = props;
  const paths = usePaths();
  return (
    <Row
      {...row}
      icon={<ResourceIcon resource={resource} small />}
      title={<TextLink to={paths.resource(resource)}>{resource.name}</TextLink>}
    />
  );
}
