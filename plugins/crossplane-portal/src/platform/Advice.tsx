import type { XrdAdvice } from '@crossplane-portal/plugin-crossplane-portal-common';
import Box from '@mui/material/Box';
import { useT } from '../translation';
import { Notice } from '../ui/Notice';

/** `versioned` names the version that each piece is about, where an XRD has several. */
export function Advice(props: { advice: XrdAdvice[]; versioned: boolean }) {
  const t = useT();
  if (!props.advice.length) return null;
  return (
    <Notice severity="info" title={t('platform.offerings.advice')}>
      <Box component="ul" sx={{ m: 0, pl: 2.5, overflowWrap: 'anywhere' }}>
        {props.advice.map(({ version, message }, i) => (
          <li key={i}>
            {version && props.versioned ? `${version}: ${message}` : message}
          </li>
        ))}
      </Box>
    </Notice>
  );
}
