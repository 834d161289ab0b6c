import Box from '@mui/material/Box';
import { lazy, Suspense } from 'react';
import { MONOSPACE } from './CodeBlock';

const MarkdownText = lazy(() =>
  import('./MarkdownText').then(
    module => ({ default: module.MarkdownText }),
    () => ({ default: ({ text }: { text: string }) => <>{text}</> }),
  ),
);

/** The parser's time can grow with the square of a text's length. */
const MAX_LENGTH = 10_000;
const MARKUP =
  /`[^`]+`|\*\*\w[^*]*\*\*|\]\(|<https?:|^ *([-*]|#+|\d+\.) |(^|\s)([*_])\p{L}[^*_]*\p{L}\3(\s|[.,]|$)/mu;

/** Most descriptions were written as plain text, and would lose the `*` of an ARN or the `\` of a pattern. */
export const isMarkdown = (text: string) =>
  text.length <= MAX_LENGTH && MARKUP.test(text);

/** An author's description. It takes the font of what is around it, which must not be a paragraph. */
export function Markdown(props: {
  text: string;
  /** For a text that has a panel to itself. */ headings?: boolean;
}) {
  const { text, headings } = props;
  if (!isMarkdown(text))
    return headings ? <Box whiteSpace="pre-line">{text}</Box> : <>{text}</>;
  return (
    <Box
      sx={{
        '& p, & ul, & ol, & pre, & blockquote': { my: 0.5 },
        '& h4': { fontSize: 15, mt: 2.5, mb: 0.5 },
        '& > :first-of-type:not(* + *)': { mt: 0 },
        '& > :last-child': { mb: 0 },
        '& ul, & ol': { pl: 2.5 },
        '& pre': { whiteSpace: 'pre-wrap' },
        '& code': { fontFamily: MONOSPACE, fontSize: '0.92em' },
      }}
    >
      <Suspense fallback={text}>
        <MarkdownText {...props} />
      </Suspense>
    </Box>
  );
}
