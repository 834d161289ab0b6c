import Box from '@mui/material/Box';
import Link from '@mui/material/Link';
import Typography from '@mui/material/Typography';
import { useId, useState, type ReactNode } from 'react';
import { useT } from '../translation';
import { isMarkdown, Markdown } from '../ui/Markdown';
import type { FormWidgetProps } from './widgets';

export type InputProps = FormWidgetProps['inputProps'];

const SHORT_HELP = 220;

/** Text from an XRD. A long one starts cut short. */
export function Help({ text }: { text?: string }) {
  const t = useT();
  const [whole, setWhole] = useState(false);
  if (!text) return null;
  const long = text.length > SHORT_HELP + 40;
  return (
    <Typography
      component="div"
      variant="body2"
      color="textSecondary"
      sx={{
        whiteSpace: whole && !isMarkdown(text) ? 'pre-line' : 'normal',
        overflowWrap: 'anywhere',
        mt: 0.5,
        fontSize: 13,
      }}
    >
      <Markdown
        text={long && !whole ? `${text.slice(0, SHORT_HELP).trimEnd()}…` : text}
      />{' '}
      {long && (
        <Link
          component="button"
          type="button"
          underline="always"
          sx={{ font: 'inherit', verticalAlign: 'baseline' }}
          onClick={() => setWhole(!whole)}
        >
          {t(whole ? 'form.field.less' : 'form.field.more')}
        </Link>
      )}
    </Typography>
  );
}

/** With `standalone`, no input carries the error, so the message takes the focus. */
export function ErrorText(props: { text?: string; standalone?: boolean }) {
  if (!props.text) return null;
  return (
    <Typography
      variant="body2"
      {...(props.standalone && { 'data-invalid': true, tabIndex: -1 })}
      sx={{
        mt: 0.5,
        fontWeight: 500,
        overflowWrap: 'anywhere',
        color: ({ palette }) =>
          palette.mode === 'dark' ? '#ff9a94' : palette.error.dark,
      }}
    >
      {props.text}
    </Typography>
  );
}

export function RequiredMark() {
  return <span aria-hidden> *</span>;
}

const visuallyHidden = {
  position: 'absolute',
  width: '1px',
  height: '1px',
  overflow: 'hidden',
  clipPath: 'inset(50%)',
} as const;

/** An input with its label, help and error, all tied to it for screen readers. */
export function LabelledInput(props: {
  label: string;
  hideLabel?: boolean;
  required?: boolean;
  disabled?: boolean;
  help?: string;
  error?: string;
  badges?: ReactNode;
  actions?: ReactNode;
  /** A way out of the error, other than typing. */
  remedy?: ReactNode;
  path?: string;
  children(inputProps: InputProps): ReactNode;
}) {
  const id = useId();
  return (
    <Box data-path={props.path} sx={{ position: 'relative', minWidth: 0 }}>
      <Box
        sx={
          props.hideLabel
            ? visuallyHidden
            : {
                display: 'flex',
                alignItems: 'center',
                gap: 1,
                minHeight: 24,
                mb: 0.25,
              }
        }
      >
        <Typography
          variant="body2"
          fontWeight={600}
          sx={{ overflowWrap: 'anywhere' }}
        >
          <label id={`${id}-label`} htmlFor={id}>
            {props.label}
          </label>
          {props.required && <RequiredMark />}
        </Typography>
        {props.badges}
      </Box>
      <Box sx={{ display: 'flex', alignItems: 'flex-start', gap: 0.5 }}>
        <Box sx={{ flex: 1, minWidth: 0 }}>
          {props.children({
            id,
            disabled: !!props.disabled,
            'aria-invalid': !!props.error,
            'aria-required': !!props.required,
            'aria-describedby': `${id}-notes`,
          })}
        </Box>
        <Box sx={{ display: 'flex', minWidth: 30, mt: 0.5 }}>
          {props.actions}
        </Box>
      </Box>
      <div id={`${id}-notes`}>
        <ErrorText text={props.error} />
        <Help text={props.help} />
      </div>
      {props.remedy}
    </Box>
  );
}
