import Link from '@mui/material/Link';
import type { ReactNode } from 'react';
import { Link as RouterLink } from 'react-router-dom';

export function TextLink({
  to,
  children,
}: {
  to: string;
  children: ReactNode;
}) {
  return (
    <Link component={RouterLink} to={to} underline="hover" fontWeight={500}>
      {children}
    </Link>
  );
}
