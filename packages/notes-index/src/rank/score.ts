import { FIRST_NAME_SLOT, SLOT_BITS, SLOT_VALUES, SLOTS } from '../analyse/slots.ts'
import type { Neighbour } from '../meaning/nearest.ts'
import type { Selection } from '../select/filters.ts'
import { byPath, type Catalog, type Entry } from '../store/catalog.ts'
import type { IndexedTerm } from './expand.ts'
import { nthHighest } from './nth-highest.ts'
import { WEIGHTS } from './weights.ts'

const BY_WORD = 1
const BY_MEANING = 2
/** A score of 0 is no match. */
const MIN_SCORE = 1e-6

/** What the postings alone say about every note for one query. No file is opened. Lists and arrays are by note id. */
export class Scores {
  /** The notes that hold a word of the query, or are near it in meaning. */
  readonly matched: number[] = []
  /** Those of them that may hold the query as it stands, or be named by it. */
  readonly complete: number[] = []
  /** The notes that share only single characters with a longer CJK word of it. */
  readonly weak: number[] = []
  /** Whether any of `matched` holds a word. */
  hasWordMatch = false
  readonly #catalog: Catalog
  readonly #score: Float32Array
  readonly #isMatched: Uint8Array
  /** How many of the query's own terms a note holds. Two that its name joins count too. */
  readonly #held: Uint16Array
  /** The summed value of the terms in a note's names, and how much of a name they make up. */
  readonly #nameValue: Float32Array
  readonly #nameShare: Float32Array

  constructor(catalog: Catalog, terms: readonly IndexedTerm[], selection: Selection, neighbours: readonly Neighbour[]) {
    const size = catalog.lengths.length
    this.#catalog = catalog
    this.#score = new Float32Array(size)
    this.#isMatched = new Uint8Array(size)
    this.#held = new Uint16Array(size)
    this.#nameValue = new Float32Array(size)
    this.#nameShare = new Float32Array(size)
    for (const term of terms) this.#add(term)
    this.#addMeaning(neighbours)
    this.#finish(terms.filter(({ isGuess }) => !isGuess).length, selection)
  }

  /** Its worth does not grow with the query, so a long question that a note echoes is decided by its words. */
  #addMeaning(neighbours: readonly Neighbour[]): void {
    const worth = WEIGHTS.meaning * Math.log(1 + this.#catalog.noteCount)
    for (const { entry, nearness } of neighbours) {
      this.#score[entry.id]! += worth * nearness + MIN_SCORE
      this.#isMatched[entry.id]! |= BY_MEANING
    }
  }

  #add({ postings, value, kind, isGuess, joins }: IndexedTerm): void {
    const { lengths, averageLength } = this.#catalog
    const { k1, b } = WEIGHTS
    const counts = isGuess ? 0 : 1
    const matches = kind === 'part' ? 0 : BY_WORD
    // A prefix has several rows for one note. The highest frequency and the shortest name stand for them.
    for (let at = 0; at < postings.length; ) {
      const id = postings[at]! >>> SLOT_BITS
      let frequency = 0
      let nameLength = 0
      for (; at < postings.length && postings[at]! >>> SLOT_BITS === id; at++) {
        const slot = postings[at]! & (SLOTS - 1)
        if (slot < FIRST_NAME_SLOT) frequency = SLOT_VALUES[slot]!
        else nameLength ||= SLOT_VALUES[slot]!
      }
      this.#score[id]! +=
        (value * frequency * (k1 + 1)) / (frequency + k1 * (1 - b + (b * lengths[id]!) / averageLength))
      this.#held[id]! += counts
      this.#isMatched[id]! |= matches
      if (!nameLength) continue
      if (joins) this.#held[id]! += joins.length
      this.#nameValue[id]! += value
      this.#nameShare[id]! += 1 / nameLength
    }
  }

  #finish(termCount: number, selection: Selection): void {
    const score = this.#score
    for (let id = 0; id < score.length; id++) {
      if (score[id] === 0 || !selection.has(id)) continue
      score[id]! += this.#nameValue[id]! * (WEIGHTS.inName + WEIGHTS.ofName * Math.min(1, this.#nameShare[id]!) ** 2)
      if (!this.#isMatched[id]) this.weak.push(id)
      else this.matched.push(id)
      if (this.#isMatched[id]! & BY_WORD) this.hasWordMatch = true
      if (this.#held[id]! >= termCount) this.complete.push(id)
    }
  }

  of({ id }: Entry): number {
    return this.#score[id]!
  }

  holdsWord({ id }: Entry): boolean {
    return Boolean(this.#isMatched[id]! & BY_WORD)
  }

  /** Whether the query's terms make up a name of the note, in any order. */
  mayBeNamed({ id }: Entry): boolean {
    return this.#nameShare[id]! > 0.99
  }

  /** The notes `ids` from the best down, ties in path order. It sorts only as far as it is read. */
  *descending(ids: readonly number[]): Generator<Entry> {
    const score = this.#score
    for (let count = 32, ceiling = Number.POSITIVE_INFINITY; ceiling > 0; count *= 8) {
      const floor = nthHighest(ids, score, count)
      yield* ids
        .filter((id) => score[id]! >= floor && score[id]! < ceiling)
        .map((id) => this.#catalog.byId[id]!)
        .sort((a, b) => score[b.id]! - score[a.id]! || byPath(a, b))
      ceiling = floor
    }
  }
}
