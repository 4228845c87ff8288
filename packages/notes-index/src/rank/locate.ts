import { isLetterAt, termOf, unitsOf, wordEnd } from '../analyse/words.ts'
import type { Span } from '../types.ts'
import type { IndexedTerm } from './expand.ts'

/** Stemming rewrites at most this many letters at the end of a stem. */
const REWRITTEN_LETTERS = 2

export interface Occurrence {
  readonly start: number
  readonly end: number
  /** Its index among the query's terms. */
  readonly term: number
}

/** Finds a query's terms, and the query itself, in loosened text. */
export class Locator {
  readonly terms: readonly IndexedTerm[]
  readonly #literal: string
  readonly #stems = new Map<string, string>()

  constructor(terms: readonly IndexedTerm[], literal: string) {
    this.terms = terms
    this.#literal = literal
  }

  /** The places where the query stands as whole words, on one line or wrapped onto the next. */
  *literals(text: string): Generator<Span> {
    const literal = this.#literal
    const unwrapped = literal.includes(' ') ? text.replaceAll('\n', ' ') : text
    const units = unitsOf(text)
    const splitsWord = (at: number): boolean => isLetterAt(units, at - 1) && isLetterAt(units, at)
    for (let start = unwrapped.indexOf(literal); start >= 0; ) {
      const end = start + literal.length
      const isWhole = !splitsWord(start) && !splitsWord(end)
      if (isWhole) yield [start, end]
      start = unwrapped.indexOf(literal, isWhole ? end : isLetterAt(units, start) ? wordEnd(units, start) : start + 1)
    }
  }

  /** In text order. */
  occurrences(text: string): Occurrence[] {
    const units = unitsOf(text)
    const found: Occurrence[] = []
    this.terms.forEach(({ text: wanted, kind, postings }, term) => {
      if (postings.length === 0) return
      const isWord = kind === 'word' || kind === 'prefix'
      const needle = kind === 'word' ? wanted.slice(0, Math.max(1, wanted.length - REWRITTEN_LETTERS)) : wanted
      for (let start = text.indexOf(needle); start >= 0; start = text.indexOf(needle, start + 1)) {
        if (isWord && isLetterAt(units, start - 1)) continue
        const end = isWord ? wordEnd(units, start) : start + needle.length
        if (kind !== 'word' || this.#termOf(text.slice(start, end)) === wanted) found.push({ start, end, term })
      }
    })
    return found.sort((a, b) => a.start - b.start)
  }

  #termOf(word: string): string {
    const term = this.#stems.get(word) ?? termOf(word)
    this.#stems.set(word, term)
    return term
  }
}
