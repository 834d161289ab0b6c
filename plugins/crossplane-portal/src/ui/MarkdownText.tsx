/* This file brings in the Markdown parser, so only `Markdown` loads it. */

import Link from '@mui/material/Link';
import type { ReactNode } from 'react';
import ReactMarkdown from 'react-markdown';

/** No images, which would have each reader's browser call on their host, and no headings, which are the page's. */
const ALLOWED = 'p a em strong code pre ul ol li blockquote br'.split(' ');
/** Where they are wanted, all rank under the panel's own. */
const HEADINGS = ['h1', 'h2', 'h3', 'h4', 'h5', 'h6'];
const SAFE_TARGET = /^(https?:\/\/|mailto:|\/(?![/\\]))/i;

function SafeLink({ href, children }: { href?: string; children: ReactNode }) {
  return href && SAFE_TARGET.test(href) ? (
    <Link
      href={href}
      target="_blank"
      rel="noopener noreferrer"
      underline="always"
    >
      {children}
    </Link>
  ) : (
    <>{children}</>
  );
}

/** HTML in the text stays text. */
export function MarkdownText({
  text,
  headings,
}: {
  text: string;
  headings?: boolean;
}) {
  return (
    <ReactMarkdown
      allowedElements={headings ? [...ALLOWED, ...HEADINGS] : ALLOWED}
      unwrapDisallowed
      components={{
        a: SafeLink,
        ...Object.fromEntries(HEADINGS.map(name => [name, 'h4'])),
      }}
    >
      {text}
    </ReactMarkdown>
  );
}
