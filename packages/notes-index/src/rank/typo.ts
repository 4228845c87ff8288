import { loosen } from '../analyse/fold.ts'
import { mayHold, probesOf } from '../analyse/grams.ts'
import { STOP_WORDS } from '../analyse/stop-words.ts'
import { termOf } from '../analyse/words.ts'
import { OpenNote } from '../snippet/open-note.ts'
import { byPath, type Entry } from '../store/catalog.ts'
import type { Store } from '../store/store.ts'
import type { Vault } from '../sync/vault.ts'
import { type IndexedTerm, isHeldBy } from './expand.ts'
import { type ParsedQuery, parseQuery } from './query.ts'
import { WEIGHTS } from './weights.ts'

/** A shorter word is one letter from too many others. Each letter of a longer one costs some 50 look-ups. */
const CORRECTABLE = /^[a-z]{4,24}$/
/** A query with more unknown words than this is about something else, and is not mistyped. */
const MAX_UNKNOWN_WORDS = 3
/** The candidates that are checked for one word, and the notes that are opened for each. */
const MAX_CANDIDATES = 4
const MAX_OPENED = 3
const MIN_HALF_LENGTH = 3
const ALPHABET = [...'abcdefghijklmnopqrstuvwxyz']
const LATIN_WORD = /[\p{sc=Latin}\p{M}\p{Nd}]+/gu

export interface Correction {
  readonly query: ParsedQuery
  readonly notices: readonly string[]
}

/** The words that differ by one inserted, deleted, replaced or swapped letter. */
function neighbours(word: string): string[] {
  return Array.from({ length: word.length + 1 }, (_, at) => {
    const [head, tail] = [word.slice(0, at), word.slice(at)]
    return [
      head + tail.slice(1, 2) + tail.slice(0, 1) + tail.slice(2),
      head + tail.slice(1),
      ...ALPHABET.flatMap((letter) => [head + letter + tail, head + letter + tail.slice(1)]),
    ]
  }).flat()
}

/** What may have been meant: the spellings that give one term, and the notes that hold it. */
interface Candidate {
  readonly spellings: readonly string[]
  readonly ids: ReadonlySet<number>
}

function respellings(store: Store, typed: string): Candidate[] {
  const words = new Set(neighbours(typed)).difference(STOP_WORDS)
  const byTerm = Map.groupBy(words, termOf)
  return store
    .heldAmong([...byTerm.keys()])
    .map((term) => ({ spellings: byTerm.get(term)!, ids: store.holderIds(term) }))
}

/** The missing letter may be a space: `webclipper`. */
function splits(store: Store, typed: string): Candidate[] {
  return Array.from(typed, (_, at) => [typed.slice(0, at), typed.slice(at)] as const)
    .filter((halves) => halves.every(({ length }) => length >= MIN_HALF_LENGTH))
    .filter((halves) => store.heldAmong(halves.map(termOf)).length === 2)
    .map(([first, second]) => ({
      spellings: [`${first} ${second}`],
      ids: store.holderIds(termOf(first)).intersection(store.holderIds(termOf(second))),
    }))
}

/** The index has only stems, which strings that are no word give too, so a spelling counts once a note shows it. */
function writtenSpelling(vault: Vault, spellings: readonly string[], entries: readonly Entry[]): string | undefined {
  const singulars = spellings.map((spelling) => spelling.replace(/s$/, ''))
  const probes = singulars.map(probesOf)
  const pattern = new RegExp(`(?<![a-z])(?:${singulars.join('|')})s?(?![a-z])`, 'g')
  const likely = entries.values().filter((entry) => probes.some((probe) => mayHold(vault.store.filter(entry), probe)))
  for (const entry of likely.take(MAX_OPENED)) {
    const written = loosen(new OpenNote(vault, entry).source).match(pattern)
    if (written) return written.find((word) => spellings.includes(word)) ?? written[0]
  }
  return undefined
}

/** The candidate in most notes. A note counts for more the more it holds of `context`, the rest of the query. */
function meantWord(vault: Vault, typed: string, context: readonly IndexedTerm[]): string | undefined {
  const { store } = vault
  const oddsOf = (id: number): number =>
    Math.exp(context.reduce((sum, term) => sum + (isHeldBy(term, id) ? term.value : 0), 0))
  const likeliest = [...respellings(store, typed), ...splits(store, typed)]
    .map(({ spellings, ids }) => {
      const notes = Array.from(ids, (id) => ({ entry: store.catalog.byId[id]!, odds: oddsOf(id) }))
      return { spellings, notes, odds: notes.reduce((sum, { odds }) => sum + odds, 0) }
    })
    .sort((a, b) => b.odds - a.odds)
  for (const { spellings, notes } of likeliest.slice(0, MAX_CANDIDATES)) {
    const entries = notes.sort((a, b) => b.odds - a.odds || byPath(a.entry, b.entry)).map(({ entry }) => entry)
    const word = writtenSpelling(vault, spellings, entries)
    if (word) return word
  }
  return undefined
}

/** The words that may be typos: no note holds them, alone or joined to a neighbour, and they start no word. */
export function unknownWords(terms: readonly IndexedTerm[]): string[] {
  const known = new Set(terms.flatMap(({ typed, joins, postings }) => (postings.length > 0 ? (joins ?? typed) : [])))
  const unknown = terms.filter(({ typed, isGuess }) => !isGuess && !known.has(typed) && CORRECTABLE.test(typed))
  return unknown.length > MAX_UNKNOWN_WORDS ? [] : unknown.map(({ typed }) => typed)
}

/** The query with those of its `unknown` words put right that are one letter from a word of the notes, if any is. */
export function correct(
  vault: Vault,
  query: string,
  unknown: readonly string[],
  terms: readonly IndexedTerm[],
): Correction | undefined {
  const meant = new Map<string, string>()
  for (const typed of unknown) {
    const word = meantWord(vault, typed, terms)
    if (word) meant.set(typed, word)
  }
  if (meant.size === 0) return undefined
  const parsed = parseQuery(query.replace(LATIN_WORD, (word) => meant.get(loosen(word)) ?? word))
  const guesses = new Set([...meant.values()].flatMap((words) => words.split(' ')))
  return {
    query: {
      ...parsed,
      terms: parsed.terms.map((term) =>
        guesses.has(term.typed) ? { ...term, weight: term.weight * WEIGHTS.typo } : term,
      ),
    },
    notices: Array.from(meant, ([typed, word]) => `No note has "${typed}"; searched for "${word}" instead.`),
  }
}
