import type {
  ConnectionSecret,
  RevealedSecret,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import Box from '@mui/material/Box';
import Stack from '@mui/material/Stack';
import { useT } from '../translation';
import { MONOSPACE } from '../ui/CodeBlock';
import { CopyButton } from '../ui/CopyButton';
import { download, DownloadButton } from '../ui/DownloadButton';
import { Facts } from '../ui/Facts';
import { MASK } from './formats';
import type { Reveal } from './useReveal';

function secretValue({ data, binaryData = {} }: RevealedSecret, key: string) {
  // A key may be named `constructor`.
  const own = (values: Record<string, string>) =>
    Object.entries(values).find(([name]) => name === key)?.[1];
  const base64 = own(binaryData);
  return base64 === undefined
    ? own(data)
    : Uint8Array.from(atob(base64), char => char.charCodeAt(0));
}

function Value(props: { name: string; plain?: string; reveal?: Reveal }) {
  const { name, plain, reveal } = props;
  const t = useT();
  const value = reveal?.values ? secretValue(reveal.values, name) : plain;
  const copied = plain ?? (reveal && (() => textToCopy(reveal)));

  async function textToCopy({ take, fail }: Reveal) {
    const taken =
      secretValue(await take(), name) ??
      fail(t('connection.keyGone', { name }));
    if (typeof taken === 'string') return taken;
    // Until it is read, nobody knows that a value is binary.
    download(name, taken);
    return fail(t('connection.binaryDownloaded', { name }));
  }

  return (
    <Stack direction="row" alignItems="baseline" gap={1}>
      <Box
        sx={{
          flex: 1,
          minWidth: 0,
          font: `13px/20px ${MONOSPACE}`,
          whiteSpace: 'pre-wrap',
        }}
      >
        {value === undefined && (
          <span role="img" aria-label={t('connection.hidden')}>
            {MASK}
          </span>
        )}
        {typeof value === 'object' ? <em>{t('connection.binary')}</em> : value}
      </Box>
      <Box sx={{ alignSelf: 'flex-start', my: -0.5 }}>
        {typeof value === 'object' ? (
          <DownloadButton fileName={name} content={async () => value} />
        ) : (
          copied && <CopyButton what={name} text={copied} />
        )}
      </Box>
    </Stack>
  );
}

/** Without `reveal`, only the keys and the plain values. */
export function Values(props: { secret: ConnectionSecret; reveal?: Reveal }) {
  const {
    secret: { keys, plain },
    reveal,
  } = props;
  const plainValues = new Map(Object.entries(plain ?? {}));
  return (
    <Facts
      facts={keys.map(key => [
        key,
        <Value
          key={key}
          name={key}
          plain={plainValues.get(key)}
          reveal={reveal}
        />,
      ])}
    />
  );
}
