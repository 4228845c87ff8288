const INITIAL_CELLS = 1 << 13
/** A cell is a token's two keys and its term's number, which is 0 in an empty cell. */
const CELL = 3
const SPACE = 32

function grown<Array extends Int32Array | Uint16Array>(array: Array, length: number): Array {
  const larger = new (array.constructor as new (length: number) => Array)(length)
  larger.set(array)
  return larger
}

/**
 * Counts terms by the keys of their tokens. Indexing spends most of its time here and is bound by memory latency, so
 * everything is in flat arrays, and no token becomes a string.
 */
export class TermTable {
  /** The number of tokens that it knows. */
  size = 0
  #cells = new Int32Array(INITIAL_CELLS * CELL)
  #mask = INITIAL_CELLS - 1
  /** By term number, from 1: its count, and where its spelling ends in `#spellings`. */
  #counts = new Int32Array(INITIAL_CELLS)
  #ends = new Int32Array(INITIAL_CELLS)
  #spellings = new Uint16Array(INITIAL_CELLS)
  #lastTerm = 0
  #counted: number[] = []

  /** The term of the token with these keys, or 0. */
  find(first: number, second: number): number {
    return this.#cells[this.#cellOf(first, second) + 2]!
  }

  /** Makes `term` the term of a token that `find` does not know. */
  link(first: number, second: number, term: number): number {
    const cell = this.#cellOf(first, second)
    this.#cells[cell] = first
    this.#cells[cell + 1] = second
    this.#cells[cell + 2] = term
    if (++this.size * 1.5 > this.#mask) this.#grow()
    return term
  }

  /** A new term, spelled as `units` from `start` to `end`. */
  define(units: Uint16Array, start: number, end: number): number {
    let at = this.#ends[this.#lastTerm]!
    if (at + end - start >= this.#spellings.length) this.#spellings = grown(this.#spellings, 2 * (at + end - start))
    for (let from = start; from < end; from++) this.#spellings[at++] = units[from]!
    this.#spellings[at++] = SPACE
    this.#ends[++this.#lastTerm] = at
    return this.#lastTerm
  }

  count(term: number, weight: number): void {
    if (this.#counts[term] === 0) this.#counted.push(term)
    this.#counts[term]! += weight
  }

  /** Appends each counted term and a space to the row that its count calls for, and sets the counts to 0. */
  drain(rowFor: (count: number) => TermRow): void {
    for (const term of this.#counted) {
      rowFor(this.#counts[term]!).append(this.#spellings, this.#ends[term - 1]!, this.#ends[term]!)
      this.#counts[term] = 0
    }
    this.#counted.length = 0
  }

  /** Forgets every token. Call it after `drain`. */
  clear(): void {
    if (this.size === 0) return
    this.#cells = this.#mask < INITIAL_CELLS ? this.#cells.fill(0) : new Int32Array(INITIAL_CELLS * CELL)
    this.#mask = INITIAL_CELLS - 1
    this.size = this.#lastTerm = 0
  }

  /** The cell that holds these keys, or the empty one where they belong. */
  #cellOf(first: number, second: number): number {
    const cells = this.#cells
    const hash = Math.imul(Math.imul(first, 0x9e3779b1) ^ second, 0x85ebca6b)
    for (let index = hash ^ (hash >>> 15); ; index++) {
      const cell = (index & this.#mask) * CELL
      if (cells[cell + 2] === 0 || (cells[cell] === first && cells[cell + 1] === second)) return cell
    }
  }

  #grow(): void {
    const cells = this.#cells
    this.#cells = new Int32Array(cells.length * 2)
    this.#mask = this.#mask * 2 + 1
    if (this.#counts.length <= this.#mask) {
      this.#counts = grown(this.#counts, this.#mask + 1)
      this.#ends = grown(this.#ends, this.#mask + 1)
    }
    this.size = 0
    for (let cell = 0; cell < cells.length; cell += CELL) {
      if (cells[cell + 2]) this.link(cells[cell]!, cells[cell + 1]!, cells[cell + 2]!)
    }
  }
}

/** A growing list of terms with spaces between them. */
export class TermRow {
  #units = new Uint16Array(1024)
  #length = 0

  append(units: Uint16Array, start: number, end: number): void {
    if (this.#length + end - start > this.#units.length)
      this.#units = grown(this.#units, 2 * (this.#length + end - start))
    const row = this.#units
    let at = this.#length
    for (let from = start; from < end; from++) row[at++] = units[from]!
    this.#length = at
  }

  /** Returns the terms and empties the row. */
  take(): string {
    if (this.#length === 0) return ''
    const text = Buffer.from(this.#units.buffer, 0, 2 * (this.#length - 1)).toString('utf16le')
    this.#length = 0
    return text
  }
}
