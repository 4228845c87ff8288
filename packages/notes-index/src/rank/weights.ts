/** One set serves every language and vault. Change one only with the relevance benchmark at hand. */
export const WEIGHTS = {
  /** BM25's saturation and length normalisation. */
  k1: 1,
  b: 0.75,
  /** A CJK pair, against a word or a single character: its two characters have already counted. */
  pair: 0.4,
  /** A longer word that starts with a query word, and a word one letter from a query word that no note holds. */
  prefix: 0.4,
  typo: 0.8,
  /** Two words of the query written as one. */
  joined: 1,
  /** A term in the name or an alias, and the same again by the square of the share of that name that matched. */
  inName: 0.15,
  ofName: 0.8,
  /** The terms that share the note's best passage. */
  passage: 0.2,
  /** Neighbouring query words that are neighbours in the note too. */
  closeness: 0.2,
  /** A piece that means just what the query does, against a word that only one note holds. */
  meaning: 3,
} as const
