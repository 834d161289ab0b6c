import {
  toYaml,
  type ConnectionSecret,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import Stack from '@mui/material/Stack';
import type { ReactNode } from 'react';
import { useT } from '../translation';
import { CodeBlock } from '../ui/CodeBlock';
import { Note } from '../ui/Note';
import { useUrlChoice } from '../ui/useUrlChoice';
import { ViewToggle } from '../ui/ViewToggle';
import { variablesOf } from './environment';

const WAYS = ['secretKeyRef', 'envFrom'] as const;

/** How a workload refers to the Secret, so that nobody has to see its values. */
export function PodSnippets(props: {
  prefix: string;
  secret: ConnectionSecret;
  prefixField: ReactNode;
}) {
  const { name, namespace, keys, snippet } = props.secret;
  const t = useT();
  const [way, setWay] = useUrlChoice('snippet', WAYS);
  if (snippet)
    return (
      <>
        <Note>{snippet.title}</Note>
        <CodeBlock label={snippet.title} text={snippet.text} />
      </>
    );
  const env = variablesOf(props.prefix, keys).map(({ key, variable }) => ({
    name: variable,
    valueFrom: { secretKeyRef: { name, key } },
  }));
  return (
    <>
      <Note>{t('connection.inPod', { namespace })}</Note>
      <Stack direction="row" flexWrap="wrap" gap={1.5}>
        <ViewToggle
          label={t('connection.way')}
          views={WAYS}
          labelOf={one => t(`connection.ways.${one}`)}
          value={way}
          onChange={setWay}
        />
        {way === 'secretKeyRef' && props.prefixField}
      </Stack>
      <CodeBlock
        label={way}
        text={toYaml(
          way === 'envFrom' ? { envFrom: [{ secretRef: { name } }] } : { env },
        )}
      />
    </>
  );
}
