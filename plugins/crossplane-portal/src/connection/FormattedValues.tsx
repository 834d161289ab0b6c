import type {
  ConnectionSecret,
  ResourceDetail,
  RevealedSecret,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import { useState } from 'react';
import { useT } from '../translation';
import { CodeBlock } from '../ui/CodeBlock';
import { CopyButton } from '../ui/CopyButton';
import { DownloadButton } from '../ui/DownloadButton';
import { Notice } from '../ui/Notice';
import { renderFormat, renderMasked, type TextFormat } from './formats';
import type { Reveal } from './useReveal';

/** The values as one text. It can be copied while it is still masked. */
export function FormattedValues(props: {
  format: TextFormat;
  resource: ResourceDetail;
  secret: ConnectionSecret;
  prefix: string;
  reveal: Reveal;
}) {
  const { format, resource, secret, prefix, reveal } = props;
  const t = useT();
  const label = t(`connection.format.${format}`);
  const [lastCaveats, setLastCaveats] = useState<string[]>([]);

  function formatted({ data, binaryData = {} }: RevealedSecret) {
    const rendered = renderFormat(format, resource, data, prefix);
    if (!rendered) return { caveats: [t('connection.notThisEngine')] };
    const leftOut = rendered.leftOut
      ? [...rendered.leftOut, ...Object.keys(binaryData)]
      : [];
    const caveats = Object.entries({
      leftOut,
      dotenvOnly: rendered.dotenvOnly ?? [],
    })
      .filter(([, names]) => names.length > 0)
      .map(([kind, names]) =>
        t(kind === 'leftOut' ? 'connection.leftOut' : 'connection.dotenvOnly', {
          names: names.join(', '),
        }),
      );
    return { text: rendered.text, caveats };
  }

  async function take() {
    const { text, caveats } = formatted(await reveal.take());
    if (text === undefined) return reveal.fail(caveats[0]);
    setLastCaveats(caveats);
    return text;
  }

  const shown = reveal.values && formatted(reveal.values);
  return (
    <>
      <CodeBlock
        label={label}
        text={
          shown?.text ?? renderMasked(format, resource, secret, prefix) ?? ''
        }
        actions={
          <>
            {format === 'dotenv' && (
              <DownloadButton
                fileName={`${resource.name}.env`}
                content={take}
              />
            )}
            <CopyButton what={label} text={take} />
          </>
        }
      />
      {(shown?.caveats ?? lastCaveats).map(caveat => (
        <Notice key={caveat} severity="warning">
          {caveat}
        </Notice>
      ))}
    </>
  );
}
