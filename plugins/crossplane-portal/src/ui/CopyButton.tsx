import CheckIcon from '@mui/icons-material/Check';
import CopyIcon from '@mui/icons-material/ContentCopy';
import ErrorIcon from '@mui/icons-material/ErrorOutline';
import IconButton from '@mui/material/IconButton';
import Tooltip from '@mui/material/Tooltip';
import { useEffect, useState } from 'react';
import { useT } from '../translation';

async function writeClipboard(text: Promise<string>) {
  if (typeof ClipboardItem === 'undefined') {
    await window.navigator.clipboard.writeText(await text);
    return;
  }
  // Safari allows a write only during the click, so it gets the promise itself.
  const blob = text.then(value => new Blob([value], { type: 'text/plain' }));
  await window.navigator.clipboard.write([
    new ClipboardItem({ 'text/plain': blob }),
  ]);
}

export function CopyButton(props: {
  what: string;
  /** A function is asked only on a click, and reports its own failure. */
  text: string | (() => Promise<string>);
}) {
  const { what, text } = props;
  const t = useT();
  const [outcome, setOutcome] = useState<'copied' | 'copyFailed'>();
  useEffect(() => {
    const timer = outcome && setTimeout(() => setOutcome(undefined), 2500);
    return () => clearTimeout(timer);
  }, [outcome]);

  async function copy() {
    const value = typeof text === 'string' ? Promise.resolve(text) : text();
    const [read, written] = await Promise.allSettled([
      value,
      writeClipboard(value),
    ]);
    if (read.status === 'fulfilled')
      setOutcome(written.status === 'fulfilled' ? 'copied' : 'copyFailed');
  }

  return (
    <Tooltip
      title={outcome ? t(`shell.${outcome}`) : t('shell.copy', { what })}
    >
      <IconButton size="small" onClick={copy} sx={{ fontSize: 17, p: 0.75 }}>
        {!outcome && <CopyIcon fontSize="inherit" />}
        {outcome === 'copied' && (
          <CheckIcon fontSize="inherit" color="success" />
        )}
        {outcome === 'copyFailed' && (
          <ErrorIcon fontSize="inherit" color="error" />
        )}
      </IconButton>
    </Tooltip>
  );
}
