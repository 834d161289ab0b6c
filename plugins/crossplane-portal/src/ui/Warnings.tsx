import { Notice } from './Notice';

export function Warnings({ warnings }: { warnings: string[] }) {
  return (
    <>
      {warnings.map(warning => (
        <Notice key={warning} severity="warning">
          {warning}
        </Notice>
      ))}
    </>
  );
}
