import {
  toYaml,
  type ConnectionSecret,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import Typography from '@mui/material/Typography';
import { CodeBlock } from '../ui/CodeBlock';
import { useT } from '../translation';
import { variablesOf } from './environment';

/** How a workload refers to the Secret, so that nobody has to see its values. */
export function PodSnippets(props: {
  resourceName: string;
  secret: ConnectionSecret;
}) {
  const { name, namespace, keys, snippet } = props.secret;
  const t = useT();
  const env = variablesOf(props.resourceName, keys).map(
    ({ key, variable }) => ({
      name: variable,
      valueFrom: { secretKeyRef: { name, key } },
    }),
  );

  return (
    <>
      <Typography variant="body2" color="text.secondary">
        {snippet?.title ?? t('connection.inPod', { namespace })}
      </Typography>
      {snippet ? (
        <CodeBlock label={snippet.title} text={snippet.text} />
      ) : (
        <>
          <CodeBlock
            label="envFrom"
            text={toYaml({ envFrom: [{ secretRef: { name } }] })}
          />
          <CodeBlock label="secretKeyRef" text={toYaml({ env })} />
        </>
      )}
    </>
  );
}
