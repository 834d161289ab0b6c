import type { ResourceSummary } from '@crossplane-portal/plugin-crossplane-portal-common';
import { useT } from '../translation';
import { RelativeTime } from '../ui/RelativeTime';

/** When a resource expires, and whether it is deleted then. */
export function ExpiryText({ resource }: { resource: ResourceSummary }) {
  const { expiresAt, onExpiry } = resource;
  const t = useT();
  if (!expiresAt) return null;
  // Neither has a tense, so each stays true as the time passes.
  return (
    <>
      {t(`resources.list.${onExpiry ? 'deletion' : 'expiry'}`, {
        time: <RelativeTime time={expiresAt} />,
      })}
    </>
  );
}
