import { parseEntityRef } from '@backstage/catalog-model';
import { EntityRefLink } from '@backstage/plugin-catalog-react';
import Stack from '@mui/material/Stack';

/** Refs come from annotations that anyone in the team can write, so some are not refs at all. */
export function EntityLink({
  to,
  children,
}: {
  to: string;
  children?: string;
}) {
  try {
    return (
      <EntityRefLink entityRef={parseEntityRef(to)} hideIcon>
        {children}
      </EntityRefLink>
    );
  } catch {
    return <span>{to}</span>;
  }
}

export function EntityLinks({ to }: { to: string[] }) {
  return (
    <Stack direction="row" flexWrap="wrap" columnGap={1.5}>
      {to.map(ref => (
        <EntityLink key={ref} to={ref} />
      ))}
    </Stack>
  );
}
