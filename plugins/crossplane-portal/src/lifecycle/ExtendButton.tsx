import {
  linksOf,
  type ChangeResult,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import Button from '@mui/material/Button';
import { useT } from '../translation';
import { timeText } from '../ui/timeText';
import { extendedExpiry, EXTENSION_DAYS } from './extension';
import { useClickedChange, type ChangeProps } from './useChange';

/** An edit of nothing but the expiry. */
export function ExtendButton(props: ChangeProps) {
  const { resource } = props;
  const { uid, spec, expiresAt: current, allowed } = resource;
  const t = useT();
  const change = useClickedChange(props);
  if (!current || !allowed.update) return null;

  const label = t('lifecycle.expiry.extend', { days: String(EXTENSION_DAYS) });
  const extend = () => {
    const expiresAt = extendedExpiry(current, Date.now());
    const baseLinks = linksOf(resource);
    change.send(label, {
      send: async client =>
        (await client.updateResource({
          params: resource,
          body: { uid, base: spec, spec, baseLinks, expiresAt },
        })) as ChangeResult,
      done: t('lifecycle.expiry.extended', { time: timeText(expiresAt) }),
      isMoot: now => now.expiresAt !== current,
    });
  };
  return (
    <Button
      size="small"
      variant="outlined"
      color="inherit"
      // Not `disabled`, which would drop the focus.
      aria-busy={change.isPending}
      onClick={event => event.detail < 2 && !change.isPending && extend()}
    >
      {label}
    </Button>
  );
}
