import Alert from '@mui/material/Alert';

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
