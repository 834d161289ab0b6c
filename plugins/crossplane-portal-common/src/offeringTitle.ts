/** An offering's one name. Only what was recorded before it had a title lacks that. */
export const offeringTitleOf = (of: { offeringTitle?: string; kind: string }) =>
  of.offeringTitle ?? of.kind;
