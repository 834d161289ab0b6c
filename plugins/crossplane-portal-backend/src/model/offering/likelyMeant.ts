/** The known word that differs by the fewest letters, whatever their order and case, if that is at most two. */
export function likelyMeant(word: string, known: string[]): string | undefined {
  const distance = (candidate: string) => {
    const rest = [...candidate.toLowerCase()];
    const extra = [...word.toLowerCase()].filter(
      letter => !rest.includes(letter) || !rest.splice(rest.indexOf(letter), 1),
    );
    return extra.length + rest.length;
  };
  return known
    .filter(candidate => distance(candidate) <= 2)
    .sort((a, b) => distance(a) - distance(b))[0];
}

/** A sentence to append, with its leading space, or nothing. */
export function didYouMean(word: string, known: string[]): string {
  const meant = likelyMeant(word, known);
  return meant ? ` Did you mean "${meant}"?` : '';
}
