/* This file brings in the Markdown parser, so only `Markdown` loads it. */

import Link from '@mui/material/Link';
import type { ReactNode } from 'react';
import ReactMarkdown from 'react-markdown';

/** No images, which would have each reader's browser call on their host, and no headings, which are the page's. */
const ALLOWED = 'p a em strong code pre ul ol li blockquote br'.split(' ');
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
export function MarkdownText({ text }: { text: string }) {
  return (
    <ReactMarkdown
      allowedElements={ALLOWED}
      unwrapDisallowed
      components={{ a: SafeLink }}
    >
      {text}
    </ReactMarkdown>
  );
}
