import type { OfferingSummary } from '@crossplane-portal/plugin-crossplane-portal-common';
import Button, { type ButtonProps } from '@mui/material/Button';
import Link from '@mui/material/Link';
import Typography from '@mui/material/Typography';
import { Link as RouterLink } from 'react-router-dom';
import { useT } from '../translation';
import { EntityLink } from './EntityLink';

const elsewhere = { target: '_blank', rel: 'noopener noreferrer' };

/** Leads to an offering's guide, in TechDocs or on the web. It opens beside a form that is half filled in. */
export function DocsButton({
  offering: { docsUrl, docsPath },
  ...props
}: Pick<ButtonProps, 'size' | 'endIcon' | 'aria-label' | 'children'> & {
  offering: OfferingSummary;
}) {
  if (docsPath)
    return (
      <Button {...props} {...elsewhere} component={RouterLink} to={docsPath} />
    );
  return docsUrl ? <Button {...props} {...elsewhere} href={docsUrl} /> : null;
}

/** Who looks after an offering, and how to reach them. */
export function OfferingOwner({ offering }: { offering: OfferingSummary }) {
  const { owner, contact, title } = offering;
  const t = useT();
  if (!owner && !contact) return null;
  return (
    <Typography component="div" variant="body2" color="text.secondary">
      {owner && t('offerings.owner', { owner: <EntityLink to={owner} /> })}
      {owner && contact && ' · '}
      {contact && (
        <Link
          {...elsewhere}
          href={contact}
          underline="always"
          aria-label={t('offerings.contactNamed', { title })}
        >
          {t('offerings.contact')}
        </Link>
      )}
    </Typography>
  );
}
