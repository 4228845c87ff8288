import { loosen } from '../analyse/fold.ts'
import { CJK_QUESTION_WORDS, STOP_WORDS } from '../analyse/stop-words.ts'
import { termOf, tokenise, unitsOf } from '../analyse/words.ts'
import { WEIGHTS } from './weights.ts'

export interface QueryTerm {
  /** As it is indexed. */
  readonly text: string
  /** `part` is one character of a longer CJK run, which is no match on its own. `prefix` is a word's start. */
  readonly kind: 'word' | 'prefix' | 'character' | 'part' | 'pair'
  readonly weight: number
  /** The word or character of the query that it stands for. */
  readonly typed: string
  /** Whether it only stands in for a term of the query. */
  readonly isGuess?: boolean
  /** The two neighbouring words of the query that it writes as one. */
  readonly joins?: readonly string[]
}

export interface ParsedQuery {
  /** As typed, with repeats. */
  readonly subject: readonly QueryTerm[]
  /** Distinct, in the order typed. */
  readonly terms: readonly QueryTerm[]
  /** The loosened query, to be found as it stands. */
  readonly literal: string
}

function termsOf(loose: string, stopWords: ReadonlySet<string>): QueryTerm[] {
  const terms: QueryTerm[] = []
  tokenise(unitsOf(loose), {
    word(start, end) {
      const typed = loose.slice(start, end)
      if (!stopWords.has(typed)) terms.push({ text: termOf(typed), kind: 'word', weight: 1, typed })
    },
    character(point, previous) {
      const typed = String.fromCodePoint(point)
      if (previous) {
        const pair = String.fromCodePoint(previous, point)
        terms.push({ ...terms.pop()!, kind: 'part' }, { text: pair, kind: 'pair', weight: WEIGHTS.pair, typed: pair })
      }
      terms.push({ text: typed, kind: previous ? 'part' : 'character', weight: 1, typed })
    },
  })
  return terms
}

/** A term that is typed again counts twice, and no more. */
function distinct(terms: readonly QueryTerm[]): QueryTerm[] {
  return Array.from(Map.groupBy(terms, ({ text }) => text).values(), (repeats) => {
    const term = repeats.find(({ kind }) => kind !== 'part') ?? repeats[0]!
    return { ...term, weight: term.weight * Math.min(2, repeats.length) }
  })
}

/** The terms of a name, or of a query, that say what it is about. */
export function subjectOf(text: string): QueryTerm[] {
  // In capitals, a stop word is a name: "IT budget", "vitamin A".
  const capitals = text.match(/\b[A-Z]{2,}\b|(?<=\w )[A-HJ-Z]\b/g)?.map(loosen)
  const loose = loosen(text).replace(/(?<=\S)\.(?:md|markdown|txt)\b/g, '')
  const terms = termsOf(
    loose.replace(CJK_QUESTION_WORDS, ' '),
    capitals ? STOP_WORDS.difference(new Set(capitals)) : STOP_WORDS,
  )
  return terms.length > 0 ? terms : termsOf(loose, new Set())
}

export function parseQuery(query: string): ParsedQuery {
  const subject = subjectOf(query.trim())
  const loose = loosen(query)
    .trim()
    .replace(/\r\n?|\n/g, ' ')
  return {
    subject,
    terms: distinct(subject),
    // Quotes around the whole, and a closing question mark, are the asker's and not the note's.
    literal: loose.replace(/^"([^"]+)"$/, '$1').replace(/(?<=.) ?\?$/, ''),
  }
}
