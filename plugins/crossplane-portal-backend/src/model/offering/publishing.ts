/*
 * What an XRD's annotations say of who an offering is for, and where to learn more.
 */
import {
  annotations,
  type OfferingSummary,
} from '@crossplane-portal/plugin-crossplane-portal-common';
import { normalizeRef, refsIn } from '../entityRefs';

type Publishing = Pick<
  OfferingSummary,
  'docsUrl' | 'docsPath' | 'owner' | 'contact' | 'draft' | 'audience'
>;

const webUrlOf = (text = '') =>
  /^https?:\/\//i.test(text) && URL.canParse(text) ? text : undefined;

function contactOf(text = ''): string | undefined {
  const [, address] =
    /^(?:mailto:)?([\w.+-]+@[\w-]+(?:\.[\w-]+)+)$/i.exec(text) ?? [];
  return address ? `mailto:${address}` : webUrlOf(text);
}

/** A mistake in `draft` or `audience` keeps the offering from more people, never from fewer. */
export function publishingIn(notes: Record<string, string>): Publishing {
  const note = (key: string): string | undefined => notes[key]?.trim();
  const docs = note(annotations.docsUrl);
  const audience = note(annotations.audience);
  const draft = note(annotations.draft)?.toLowerCase();
  return {
    docsUrl: webUrlOf(docs),
    docsPath: docs?.match(/^\/docs\/[^\s\\]+$/)?.[0],
    owner: normalizeRef(note(annotations.owner) ?? '', 'group'),
    contact: contactOf(note(annotations.contact)),
    draft: draft && draft !== 'false' ? true : undefined,
    audience: audience ? refsIn(audience, 'group') : undefined,
  };
}
