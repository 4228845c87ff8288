import { TermRow, TermTable } from './term-table.ts'
import { MAX_WORD_LENGTH, type TokenVisitor, termOf, tokenise, unitsOf } from './words.ts'

/** Remembered words spare stemming. Past this many they are forgotten, to bound memory. */
const MAX_REMEMBERED_WORDS = 170_000

/** Counts terms: the stems of words, CJK characters, and pairs of adjacent CJK characters. */
export class TermCounter implements TokenVisitor {
  /** Keyed by 64 bits of hash. A stem is keyed apart from the words that it comes from. */
  readonly #words = new TermTable()
  /** Keyed by code points. It is emptied for each note, which keeps it in the processor's cache. */
  readonly #cjk = new TermTable()
  readonly #rows: TermRow[] = []
  readonly #stem = new Uint16Array(MAX_WORD_LENGTH)
  #units: Uint16Array = new Uint16Array(0)
  #weight = 1
  #length = 0

  /** Counts each term of the loosened text `weight` times. Returns its length in words and CJK characters. */
  add(text: string | Uint16Array, weight = 1): number {
    if (text.length === 0) return 0
    this.#units = typeof text === 'string' ? unitsOf(text) : text
    this.#weight = weight
    this.#length = 0
    tokenise(this.#units, this)
    return this.#length
  }

  /** The counted terms, with spaces between them, in the rows that `rowOf` gives their counts. It starts afresh. */
  drain(rowOf: (count: number) => number): string[] {
    const rowFor = (count: number): TermRow => {
      const row = rowOf(count)
      while (this.#rows.length <= row) this.#rows.push(new TermRow())
      return this.#rows[row]!
    }
    this.#words.drain(rowFor)
    this.#cjk.drain(rowFor)
    this.#cjk.clear()
    if (this.#words.size > MAX_REMEMBERED_WORDS) this.#words.clear()
    return this.#rows.map((row) => row.take())
  }

  word(start: number, end: number): void {
    this.#words.count(this.#termOf(this.#units, start, end, false), this.#weight)
    this.#length++
  }

  character(point: number, previous: number, end: number): void {
    const start = end - (point > 0xffff ? 2 : 1)
    this.#countCjk(0, point, start, end)
    if (previous) this.#countCjk(previous, point, start - (previous > 0xffff ? 2 : 1), end)
    this.#length++
  }

  #countCjk(first: number, second: number, start: number, end: number): void {
    const cjk = this.#cjk
    cjk.count(cjk.find(first, second) || cjk.link(first, second, cjk.define(this.#units, start, end)), this.#weight)
  }

  #termOf(units: Uint16Array, start: number, end: number, isStem: boolean): number {
    let first = isStem ? 1 : 0x811c9dc5 | 0
    let second = end - start
    for (let at = start; at < end; at++) {
      first = Math.imul(first ^ units[at]!, 0x01000193)
      second = Math.imul(second + units[at]!, 0x2c1b3c6d) ^ (second >>> 13)
    }
    const words = this.#words
    return (
      words.find(first, second) ||
      words.link(first, second, isStem ? words.define(units, start, end) : this.#learn(start, end))
    )
  }

  #learn(start: number, end: number): number {
    let word = ''
    for (let at = start; at < end && at <= start + MAX_WORD_LENGTH; at++) word += String.fromCharCode(this.#units[at]!)
    const stem = termOf(word)
    for (let at = 0; at < stem.length; at++) this.#stem[at] = stem.charCodeAt(at)
    return this.#termOf(this.#stem, 0, stem.length, true)
  }
}
