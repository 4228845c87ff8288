import { loosen } from '../analyse/fold.ts'
import { mayHold, probesOf } from '../analyse/grams.ts'
import { termOf } from '../analyse/words.ts'
import type { Neighbour } from '../meaning/nearest.ts'
import type { Selection } from '../select/filters.ts'
import { type LineMatch, OpenNote } from '../snippet/open-note.ts'
import type { Entry } from '../store/catalog.ts'
import type { Vault } from '../sync/vault.ts'
import type { Hit, Page, Span } from '../types.ts'
import { type IndexedTerm, isHeldBy } from './expand.ts'
import { Locator } from './locate.ts'
import { type ParsedQuery, type QueryTerm, subjectOf } from './query.ts'
import { Reading } from './reading.ts'
import { Scores } from './score.ts'

/** The best notes are opened and put in order again. It is fixed, so that the order does not depend on the page. */
const RERANKED = 12
/** When more notes match, each gives only its best line. */
const MAX_NOTES_WITH_ALL_LINES = 50
/** Opened notes that are kept for their snippets: a whole page, or all the notes that give all their lines. */
const MAX_KEPT_READINGS = 100

interface Ranked {
  readonly entry: Entry
  /** Whether the note holds the query literally, or is named by it. */
  readonly isLiteral: boolean
}

/** The order of the notes for one query. It reads the store, so it lives within one `Store.read`. */
export class Ranking {
  readonly #vault: Vault
  readonly #query: ParsedQuery
  readonly #scores: Scores
  readonly #locator: Locator
  readonly #neighbours: ReadonlyMap<Entry, Neighbour>
  readonly #readings = new Map<Entry, Reading>()

  constructor(
    vault: Vault,
    query: ParsedQuery,
    terms: readonly IndexedTerm[],
    selection: Selection,
    neighbours: readonly Neighbour[],
  ) {
    this.#vault = vault
    this.#query = query
    this.#scores = new Scores(vault.store.catalog, terms, selection, neighbours)
    this.#neighbours = new Map(neighbours.map((neighbour) => [neighbour.entry, neighbour]))
    this.#locator = new Locator(terms, query.literal)
  }

  /** Whether any note holds a word of the query. If none does, the list has only those near it in meaning. */
  get hasMatches(): boolean {
    return this.#scores.hasWordMatch
  }

  /** A slice of the list: each note's best line in rank order, and then, if few notes match, their other lines. */
  page(offset: number, limit: number): Page {
    const count = this.#scores.matched.length
    const linesOf = (entry: Entry): LineMatch[] => this.#lines(entry)
    if (count > MAX_NOTES_WITH_ALL_LINES) {
      const entries = offset < count ? this.#order(offset + limit).slice(offset) : []
      return { hits: entries.map((entry) => this.#hit(entry, linesOf(entry)[0]!)), total: count }
    }
    const notes = this.#order(count).map((entry) => linesOf(entry).map((line) => ({ entry, line })))
    const list = [...notes.map((lines) => lines[0]!), ...notes.flatMap((lines) => lines.slice(1))]
    const hits = list.slice(offset, offset + limit).map(({ entry, line }) => this.#hit(entry, line))
    return { hits, total: list.length }
  }

  /** The best `count` notes that share only single characters with the query. */
  weakHits(count: number): Hit[] {
    const entries = this.#scores.descending(this.#scores.weak).take(count)
    return Array.from(entries, (entry) => this.#hit(entry, this.#reading(entry).lines()[0]!, 'weak'))
  }

  /** Where the words do not answer for a note, its best line is in the piece that is nearest in meaning. */
  #lines(entry: Entry): LineMatch[] {
    const near = this.#neighbours.get(entry)
    const start: LineMatch | undefined = near && { line: near.line, focus: [0, 0] }
    if (start && !this.#scores.holdsWord(entry)) return [start]
    const lines = this.#reading(entry).lines()
    if (!near || this.#holdsEveryWord(entry)) return lines
    const best = lines.find(({ line }) => line >= near.line && line <= near.lastLine) ?? start!
    return [best, ...lines.filter((line) => line !== best)]
  }

  #order(count: number): Entry[] {
    const ranked = [...this.#literalFirst().take(Math.max(count, RERANKED))]
    const hasSeveralTerms = this.#locator.terms.filter(({ isGuess }) => !isGuess).length > 1
    const reranked = ranked
      .slice(0, RERANKED)
      .map((note) => ({
        ...note,
        score: this.#scores.of(note.entry) + (hasSeveralTerms ? this.#reading(note.entry).bonus() : 0),
      }))
      .sort((a, b) => Number(b.isLiteral) - Number(a.isLiteral) || b.score - a.score)
    return [...reranked, ...ranked.slice(RERANKED)].slice(0, count).map(({ entry }) => entry)
  }

  /** Lazy, so that only as many notes are opened as the page needs. */
  *#literalFirst(): Generator<Ranked> {
    const scores = this.#scores
    const probes = probesOf(this.#query.literal)
    const mayHoldLiteral = (entry: Entry): boolean => mayHold(this.#vault.store.filter(entry), probes)
    const literals = new Set<Entry>()
    for (const entry of scores.descending(scores.complete)) {
      if (!this.#isNamed(entry) && !(mayHoldLiteral(entry) && this.#reading(entry).holdsLiteral())) continue
      literals.add(entry)
      yield { entry, isLiteral: true }
    }
    for (const entry of scores.descending(scores.matched)) if (!literals.has(entry)) yield { entry, isLiteral: false }
  }

  #reading(entry: Entry): Reading {
    const reading = this.#readings.get(entry) ?? new Reading(new OpenNote(this.#vault, entry), this.#locator)
    if (this.#readings.size < MAX_KEPT_READINGS) this.#readings.set(entry, reading)
    return reading
  }

  #hit(entry: Entry, line: LineMatch, weak?: 'weak'): Hit {
    const locator = this.#locator
    const find = (loose: string): Span[] => [
      ...locator.literals(loose),
      ...locator
        .occurrences(loose)
        .filter(({ term }) => weak || locator.terms[term]!.kind !== 'part')
        .map(({ start, end }): Span => [start, end]),
    ]
    const { note } = this.#reading(entry)
    // A piece's line is stored, and the note may have been cut short or become unreadable since the update.
    const isGone = this.#neighbours.has(entry) && note.source.split('\n', line.line + 1).length <= line.line
    const hit = note.hit(isGone ? { line: 0, focus: [0, 0] } : line, { fold: loosen, find })
    const byWords = this.#holdsEveryWord(entry) ? undefined : 'partial'
    const match = weak ?? (this.#scores.holdsWord(entry) ? byWords : 'meaning')
    return match ? { ...hit, match } : hit
  }

  /** Whether the query is the note's name or an alias, but for the forms of its words and the spaces between them. */
  #isNamed(entry: Entry): boolean {
    if (!this.#scores.mayBeNamed(entry)) return false
    const { subject } = this.#query
    const stems = (terms: readonly QueryTerm[]): string => terms.map(({ text }) => text).join(' ')
    const joined = termOf(subject.map(({ typed }) => typed).join(''))
    return this.#vault.store
      .outline(entry)!
      .names.some((name) => [stems(subject), joined].includes(stems(subjectOf(name))))
  }

  /** Where a CJK word ends is not known, so a character counts if the note has it beside one of its neighbours. */
  #holdsEveryWord(entry: Entry): boolean {
    const { terms } = this.#locator
    const held = terms.filter((term) => isHeldBy(term, entry.id))
    const isPaired = (character: string): boolean =>
      held.some(({ kind, text }) => kind === 'pair' && text.includes(character))
    const holdsWord = (word: IndexedTerm): boolean =>
      held.some((term) => term === word || term.joins?.includes(word.typed))
    return terms.every(
      (term) => term.isGuess || term.kind === 'pair' || (term.kind === 'part' ? isPaired(term.text) : holdsWord(term)),
    )
  }
}
