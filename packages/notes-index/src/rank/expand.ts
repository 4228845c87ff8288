import { SLOT_BITS } from '../analyse/slots.ts'
import { termOf } from '../analyse/words.ts'
import type { Store } from '../store/store.ts'
import type { QueryTerm } from './query.ts'
import { WEIGHTS } from './weights.ts'

/** A shorter start fits too many words to mean any. */
const MIN_PREFIX_LENGTH = 3
/** In a longer query, words that the notes hold are taken as complete. */
const MAX_WORDS_FOR_PREFIXES = 2

/** Endings that stemming removes, so that a word typed into the middle of one is longer than its term. */
const ENDINGS = 'ation ization ing ment ness ility ity ative ive ous ance ence able ible ally ical ism ent ant'.split(
  ' ',
)

/** A query term with what the index knows of it. */
export interface IndexedTerm extends QueryTerm {
  /** Its ascending rowids (see `slots.ts`). */
  readonly postings: readonly number[]
  /** Its weight in the query times its rarity among the notes. */
  readonly value: number
}

function countNotes(postings: readonly number[]): number {
  let count = 0
  let last = -1
  for (const rowid of postings) {
    if (rowid >>> SLOT_BITS !== last) count++
    last = rowid >>> SLOT_BITS
  }
  return count
}

export function indexed(store: Store, term: QueryTerm, postings = store.postings(term.text)): IndexedTerm {
  const holders = countNotes(postings)
  const rarity = Math.log(1 + (store.catalog.noteCount - holders + 0.5) / (holders + 0.5))
  return { ...term, postings, value: term.weight * rarity }
}

/** The query's terms, and after them the longer words that its words may be the start of, or may form together. */
export function lookUp(store: Store, query: readonly QueryTerm[]): IndexedTerm[] {
  const terms = query.map((term) => indexed(store, term))
  const prefixes = terms
    .filter(({ kind, typed }) => kind === 'word' && typed.length >= MIN_PREFIX_LENGTH)
    .filter(({ postings }) => postings.length === 0 || terms.length <= MAX_WORDS_FOR_PREFIXES)
    .map((word) => {
      const { typed, weight } = word
      const term = { text: typed, kind: 'prefix', weight: weight * WEIGHTS.prefix, typed, isGuess: true } as const
      const prefix = indexed(store, term, store.postings(typed, true))
      const holdsWord = new Uint8Array(store.catalog.lastId + 1)
      for (const rowid of word.postings) holdsWord[rowid >>> SLOT_BITS] = 1
      return { ...prefix, postings: prefix.postings.filter((rowid) => !holdsWord[rowid >>> SLOT_BITS]) }
    })
  const completions = terms
    .filter(({ kind, postings }) => kind === 'word' && postings.length === 0)
    .flatMap((term) =>
      Array.from(completedTerms(term.typed), (text) =>
        indexed(store, { ...term, text, weight: term.weight * WEIGHTS.prefix, isGuess: true }),
      ),
    )
  const compounds = joinedWords(query).map((term) => indexed(store, term))
  return [...terms, ...[...prefixes, ...completions, ...compounds].filter(({ postings }) => postings.length > 0)]
}

/** Each two neighbouring words as one: `hash map` gives `hashmap`, and `utf 8` gives `utf8`. */
function joinedWords(query: readonly QueryTerm[]): QueryTerm[] {
  return query.slice(1).flatMap((second, at) => {
    const first = query[at]!
    if (first.kind !== 'word' || second.kind !== 'word' || /^\d/.test(first.typed)) return []
    const joins = [first.typed, second.typed]
    const typed = joins.join('')
    const text = termOf(typed)
    // The second word may read as a mere ending, and the first would then count twice.
    if (query.some((term) => term.text === text)) return []
    return { text, kind: 'word', weight: WEIGHTS.joined, typed, isGuess: true, joins }
  })
}

/** The terms of the words that `typed` would be if it stopped inside an ending: `configura` gives `configur`. */
function completedTerms(typed: string): Set<string> {
  const words = ENDINGS.flatMap((ending) =>
    Array.from(ending, (_, cut) => (cut > 0 && typed.endsWith(ending.slice(0, cut)) ? typed + ending.slice(cut) : '')),
  )
  return new Set(
    words
      .filter(Boolean)
      .map(termOf)
      .filter((term) => !term.startsWith(typed)),
  )
}

/** Whether the note `id` holds `term`. */
export function isHeldBy({ postings }: IndexedTerm, id: number): boolean {
  let low = 0
  for (let high = postings.length; low < high; ) {
    const middle = (low + high) >>> 1
    if (postings[middle]! >>> SLOT_BITS < id) low = middle + 1
    else high = middle
  }
  return low < postings.length && postings[low]! >>> SLOT_BITS === id
}
