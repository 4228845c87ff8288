import { MAX_WORD_LENGTH, type TokenVisitor, termOf, tokenise, unitsOf } from './words.ts'

/** Remembered tokens spare stemming and allocation. Past this many they are forgotten, to bound memory. */
const MAX_REMEMBERED = 250_000
const INITIAL_CELLS = 1 << 12
/** A cell is a token's two keys and its term's number, which is 0 in an empty cell. */
const CELL = 3

/**
 * Counts terms: the stems of words, CJK characters, and pairs of adjacent CJK characters. Indexing spends most of its
 * time here, so tokens are looked up in a flat hash table without becoming strings. A CJK token's keys are its code
 * points; a word's are 63 bits of hash.
 */
export class TermCounter implements TokenVisitor {
  #cells = new Int32Array(INITIAL_CELLS * CELL)
  #mask = INITIAL_CELLS - 1
  #remembered = 0
  /** By term number, from 1. */
  #texts = ['']
  #counts = new Int32Array(INITIAL_CELLS)
  #byStem = new Map<string, number>()
  #counted: number[] = []
  #units: Uint16Array = new Uint16Array(0)
  #weight = 1
  #length = 0

  /** Counts each term of the loosened text `weight` times. Returns its length in words and CJK characters. */
  add(text: string | Uint16Array, weight = 1): number {
    this.#units = typeof text === 'string' ? unitsOf(text) : text
    this.#weight = weight
    this.#length = 0
    tokenise(this.#units, this)
    return this.#length
  }

  /** Reports the counts and starts afresh. */
  drain(report: (term: string, count: number) => void): void {
    for (const term of this.#counted) {
      report(this.#texts[term]!, this.#counts[term]!)
      this.#counts[term] = 0
    }
    this.#counted = []
    if (this.#remembered < MAX_REMEMBERED) return
    this.#cells.fill(0)
    this.#byStem.clear()
    this.#texts = ['']
    this.#remembered = 0
  }

  word(start: number, end: number): void {
    const units = this.#units
    let first = 0x811c9dc5 | 0
    let second = end - start
    for (let at = start; at < end; at++) {
      first = Math.imul(first ^ units[at]!, 0x01000193)
      second = Math.imul(second + units[at]!, 0x2c1b3c6d) ^ (second >>> 13)
    }
    // Negative, and so never a code point.
    first |= 1 << 31
    const cell = this.#find(first, second)
    this.#count(this.#cells[cell + 2] || this.#remember(cell, first, second, this.#stemOf(start, end)))
    this.#length++
  }

  character(point: number, previous: number): void {
    this.#cjk(0, point)
    if (previous) this.#cjk(previous, point)
    this.#length++
  }

  #cjk(first: number, second: number): void {
    const cell = this.#find(first, second)
    let term = this.#cells[cell + 2]!
    if (!term) {
      const text = first ? String.fromCodePoint(first, second) : String.fromCodePoint(second)
      term = this.#remember(cell, first, second, this.#texts.push(text) - 1)
    }
    this.#count(term)
  }

  #count(term: number): void {
    if (this.#counts[term] === 0) this.#counted.push(term)
    this.#counts[term]! += this.#weight
  }

  /** The cell that holds these keys, or the empty one where they belong. */
  #find(first: number, second: number): number {
    const cells = this.#cells
    const hash = Math.imul(Math.imul(first, 0x9e3779b1) ^ second, 0x85ebca6b)
    for (let index = hash ^ (hash >>> 15); ; index++) {
      const cell = (index & this.#mask) * CELL
      if (cells[cell + 2] === 0 || (cells[cell] === first && cells[cell + 1] === second)) return cell
    }
  }

  #stemOf(start: number, end: number): number {
    const stem = termOf(
      String.fromCharCode.apply(
        null,
        this.#units.subarray(start, Math.min(end, start + MAX_WORD_LENGTH + 1)) as unknown as number[],
      ),
    )
    const term = this.#byStem.get(stem) ?? this.#texts.push(stem) - 1
    this.#byStem.set(stem, term)
    return term
  }

  #remember(cell: number, first: number, second: number, term: number): number {
    this.#cells[cell] = first
    this.#cells[cell + 1] = second
    this.#cells[cell + 2] = term
    if (++this.#remembered * 1.5 > this.#mask) this.#grow()
    return term
  }

  #grow(): void {
    const cells = this.#cells
    const counts = this.#counts
    this.#cells = new Int32Array(cells.length * 2)
    this.#counts = new Int32Array(counts.length * 2)
    this.#counts.set(counts)
    this.#mask = this.#mask * 2 + 1
    this.#remembered = 0
    for (let cell = 0; cell < cells.length; cell += CELL) {
      const [first, second, term] = [cells[cell]!, cells[cell + 1]!, cells[cell + 2]!]
      if (term) this.#remember(this.#find(first, second), first, second, term)
    }
  }
}
