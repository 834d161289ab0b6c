/* A card that is one link as a whole, while the other links inside it still work. */

export const linkedCard = {
  position: 'relative',
  borderRadius: 2,
  overflowWrap: 'anywhere',
  '&:hover, &:focus-within': { borderColor: 'primary.main' },
  '& a:not([data-covers]), & button': { position: 'relative', zIndex: 1 },
} as const;

/** The props of that one link. */
export const coveringLink = {
  'data-covers': true,
  color: 'inherit',
  underline: 'none',
  sx: { '&::after': { content: '""', position: 'absolute', inset: 0 } },
} as const;

export const cardGrid = (minWidth: number) => ({
  display: 'grid',
  gap: 2,
  gridTemplateColumns: `repeat(auto-fill, minmax(min(${minWidth}px, 100%), 1fr))`,
});
