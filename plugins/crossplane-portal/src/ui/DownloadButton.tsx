import DownloadIcon from '@mui/icons-material/FileDownloadOutlined';
import IconButton from '@mui/material/IconButton';
import Tooltip from '@mui/material/Tooltip';
import { useT } from '../translation';

export function download(fileName: string, content: BlobPart) {
  const link = document.createElement('a');
  // As text, browsers would add `.txt` to the name.
  link.href = URL.createObjectURL(
    new Blob([content], { type: 'application/octet-stream' }),
  );
  link.download = fileName;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 10_000);
}

export function DownloadButton(props: {
  fileName: string;
  /** Reports its own failure. */
  content: () => Promise<BlobPart>;
}) {
  const { fileName, content } = props;
  const t = useT();
  return (
    <Tooltip title={t('connection.download', { what: fileName })}>
      <IconButton
        size="small"
        sx={{ fontSize: 19, p: '5px' }}
        onClick={() =>
          content().then(
            part => download(fileName, part),
            () => {},
          )
        }
      >
        <DownloadIcon fontSize="inherit" />
      </IconButton>
    </Tooltip>
  );
}
