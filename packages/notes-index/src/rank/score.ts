import { FIRST_NAME_SLOT, SLOT_BITS, SLOT_VALUES, SLOTS } from '../analyse/slots.ts'
import { byPath, type Catalog, type Entry } from '../store/catalog.ts'
import type { IndexedTerm } from './expand.ts'
import { WEIGHTS } from './weights.ts'

/** What the postings alone say about every note for one query. No file is opened. */
export class Scores {
  /** The notes that hold a word of the query. */
  readonly matched: Entry[] = []
  /** The notes that share only single characters with a longer CJK word of it. */
  readonly weak: Entry[] = []
  readonly #score: Float64Array
  /** How many of the query's words and characters a note holds as typed, and how many in a name. */
  readonly #held: Uint16Array
  readonly #heldInName: Uint16Array
  /** How much of a name matched. */
  readonly #nameShare: Float32Array
  readonly #required: number
  /** How many of the query's CJK pairs a note holds, and how many there are. */
  readonly #pairs: Uint16Array
  readonly #pairCount: number

  constructor(catalog: Catalog, terms: readonly IndexedTerm[]) {
    const { byId, averageLength } = catalog
    const { k1, b } = WEIGHTS
    const size = catalog.lastId + 1
    const score = new Float64Array(size)
    const nameValue = new Float64Array(size)
    const nameShare = new Float32Array(size)
    const held = new Uint16Array(size)
    const heldInName = new Uint16Array(size)
    const pairs = new Uint16Array(size)
    const isMatched = new Uint8Array(size)
    const touched: Entry[] = []
    let required = 0

    for (const { postings, value, kind, isGuess } of terms) {
      const counts = kind === 'pair' || isGuess ? 0 : 1
      const matches = kind === 'part' ? 0 : 1
      const isPair = kind === 'pair' ? 1 : 0
      required += counts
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
        const entry = byId[id]!
        if (score[id] === 0) touched.push(entry)
        score[id]! += (value * frequency * (k1 + 1)) / (frequency + k1 * (1 - b + (b * entry.length) / averageLength))
        held[id]! += counts
        pairs[id]! += isPair
        isMatched[id]! |= matches
        if (!nameLength) continue
        nameValue[id]! += value
        nameShare[id]! += 1 / nameLength
        heldInName[id]! += counts
      }
    }
    for (const entry of touched) {
      const { id } = entry
      score[id]! += nameValue[id]! * (WEIGHTS.inName + WEIGHTS.ofName * Math.min(1, nameShare[id]!))
      ;(isMatched[id] ? this.matched : this.weak).push(entry)
    }
    this.#score = score
    this.#held = held
    this.#heldInName = heldInName
    this.#nameShare = nameShare
    this.#required = required
    this.#pairs = pairs
    this.#pairCount = terms.filter(({ kind }) => kind === 'pair').length
  }

  of({ id }: Entry): number {
    return this.#score[id]!
  }

  holdsAll({ id }: Entry): boolean {
    return this.#held[id] === this.#required
  }

  /** False only if the note cannot hold the query as it stands. */
  mayHoldLiteral(entry: Entry): boolean {
    return this.holdsAll(entry) && this.#pairs[entry.id] === this.#pairCount
  }

  /** Whether the query's words make up a name of the note, in any order. */
  mayBeNamed({ id }: Entry): boolean {
    return this.#heldInName[id] === this.#required && this.#nameShare[id]! > 0.99
  }

  /** `entries` from the best down, ties in path order. It sorts only as far as it is read. */
  *descending(entries: readonly Entry[]): Generator<Entry> {
    const sorted = new Float64Array(entries.map((entry) => this.of(entry))).sort()
    for (let count = 64, ceiling = Number.POSITIVE_INFINITY; ceiling > sorted[0]!; count *= 8) {
      const floor = sorted[Math.max(0, sorted.length - count)]!
      yield* entries
        .filter((entry) => this.of(entry) >= floor && this.of(entry) < ceiling)
        .sort((a, b) => this.of(b) - this.of(a) || byPath(a, b))
      ceiling = floor
    }
  }
}
