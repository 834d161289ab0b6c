import DownloadIcon from '@mui/icons-material/FileDownloadOutlined';
import Button from '@mui/material/Button';
import Typography from '@mui/material/Typography';
import { useMutation } from '@tanstack/react-query';
import { useErrorText } from '../translation/useErrorText';
import { download } from './DownloadButton';

export function ExportButton(props: {
  label: string;
  fileName: string;
  content(): Promise<string>;
}) {
  const errorText = useErrorText();
  const exporting = useMutation({
    mutationFn: async () => download(props.fileName, await props.content()),
  });
  return (
    <>
      <Button
        size="small"
        startIcon={<DownloadIcon />}
        disabled={exporting.isPending}
        onClick={() => exporting.mutate()}
      >
        {props.label}
      </Button>
      {exporting.error && (
        <Typography role="alert" variant="body2" color="error">
          {errorText(exporting.error)}
        </Typography>
      )}
    </>
  );
}
