import Typography from '@mui/material/Typography';

/** Someone's own words, set apart from the portal's. */
export function Remark({ text }: { text?: string }) {
  return text ? (
    <Typography
      component="blockquote"
      variant="body2"
      sx={{
        m: 0,
        pl: 1.5,
        borderLeft: 3,
        borderColor: 'divider',
        whiteSpace: 'pre-wrap',
        overflowWrap: 'anywhere',
      }}
    >
      {text}
    </Typography>
  ) : null;
}
