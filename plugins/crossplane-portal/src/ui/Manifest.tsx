import {
  toYaml,
  type JsonObject,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import { CodeBlock } from './CodeBlock';
import { useT } from '../translation';

export function Manifest({ manifest }: { manifest: JsonObject }) {
  const t = useT();
  return <CodeBlock label={t('resources.page.yaml')} text={toYaml(manifest)} />;
}
