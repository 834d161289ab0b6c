import CircularProgress from '@mui/material/CircularProgress';
import Stack from '@mui/material/Stack';
import Typography from '@mui/material/Typography';
import { useT } from '../translation';
import { useErrorText } from '../translation/useErrorText';
import { Notice } from '../ui/Notice';
import { PreviewParts } from './PreviewParts';
import type { Previewing } from './usePreview';
import { asksApproval } from './verdict';

/** The preview of a change that is about to be sent, with the policies' warnings. The review and the dialogs share it. */
export function PreviewSummary({
  previewing,
  said = [],
}: {
  previewing: Previewing;
  /** Warnings that the page shows already. */
  said?: string[];
}) {
  const { answer, retry } = previewing;
  const t = useT();
  const errorText = useErrorText();
  if (answer.type === 'waiting')
    return (
      <Stack role="status" direction="row" alignItems="center" gap={1.5}>
        <CircularProgress size={16} aria-hidden />
        <Typography variant="body2" color="text.secondary">
          {t('preview.waiting')}
        </Typography>
      </Stack>
    );
  if (answer.type === 'refused')
    return (
      <Notice severity="error" title={t('preview.refused')} onRetry={retry}>
        {errorText(answer.error)}
      </Notice>
    );

  const { preview, policies = [] } = answer;
  return (
    <Stack gap={2}>
      {policies
        .filter(
          policy => !asksApproval(policy) && !said.includes(policy.message),
        )
        .map(({ name, message }) => (
          <Notice key={name} severity="warning">
            {message}
          </Notice>
        ))}
      <PreviewParts
        preview={preview}
        isNew={!previewing.name}
        previewing={previewing}
        onRetry={answer.retriable ? retry : undefined}
      />
    </Stack>
  );
}
