import { DownloadButton } from '../ui/DownloadButton';
import { CopyButton } from '../ui/CopyButton';
import { useT } from '../translation';

export function YamlActions({ text, name }: { text: string; name: string }) {
  const t = useT();
  return (
    <>
      <CopyButton what={t('form.view.yaml')} text={text} />
      <DownloadButton
        fileName={`${name.trim() || 'resource'}.yaml`}
        content={async () => text}
      />
    </>
  );
}
