import { CJK, kindOf, unitsOf } from './words.ts'

/*
 * A Bloom filter of a note's character n-grams tells, without opening the note, that a string is not in it. It holds
 * every run of 3 and 4 characters, and of 7 around a space, which is what tells a phrase from its words. CJK
 * characters are left out, since the postings of their pairs do the same job better.
 */

const SPACE = 32
const MIN_BYTES = 16
/** Before halving. A text has about two grams a character. */
const BITS_PER_CHARACTER = 4
/** A filter is halved while at most this share of its bits would be set. */
const MAX_DENSITY = 0.42

function mix(value: number): number {
  const product = Math.imul(value ^ (value >>> 15), 0x2c1b3c6d)
  return product ^ (product >>> 16)
}

/** Reports the hash of each gram of loosened text. A run of white space is one space. */
function hashGrams(units: Uint16Array, sink: { add(hash: number): void }): void {
  // The last eight characters, a byte each.
  let recent = 0
  let older = 0
  let run = 0
  for (let at = 0; at < units.length; at++) {
    let code = units[at]!
    if (code <= SPACE) {
      if (run > 0 && (recent & 0xff) === SPACE) continue
      code = SPACE
    } else if (code > 127) {
      if (kindOf(code) === CJK) {
        run = 0
        continue
      }
      code = ((code ^ (code >>> 7)) & 0x7f) | 0x80
    }
    older = (older << 8) | (recent >>> 24)
    recent = (recent << 8) | code
    if (++run < 3) continue
    sink.add(mix(Math.imul(recent & 0xffffff, 0x9e3779b1)))
    if (run < 4) continue
    const four = mix(Math.imul(recent, 0x85ebca6b))
    sink.add(four)
    if (run < 7 || recent >>> 24 !== SPACE) continue
    const seven = mix(Math.imul(older & 0xffffff, 0xc2b2ae35) ^ four)
    sink.add(seven)
    sink.add(mix(seven))
  }
}

class BitSet {
  readonly bits: Int32Array

  constructor(words: number) {
    this.bits = new Int32Array(words)
  }

  add(hash: number): void {
    this.bits[(hash >>> 5) & (this.bits.length - 1)]! |= 1 << hash
  }
}

function countBits(word: number): number {
  const pairs = word - ((word >>> 1) & 0x55555555)
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333)
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24
}

/** The filter of a loosened text. Its length is a power of two. */
export function buildFilter(units: Uint16Array): Uint8Array {
  let words = 2 ** Math.ceil(Math.log2(Math.max(MIN_BYTES / 4, (units.length * BITS_PER_CHARACTER) / 32)))
  const set = new BitSet(words)
  hashGrams(units, set)
  const { bits } = set
  for (; words > MIN_BYTES / 4; words /= 2) {
    const half = words / 2
    let ones = 0
    for (let at = 0; at < half; at++) ones += countBits(bits[at]! | bits[at + half]!)
    if (ones > half * 32 * MAX_DENSITY) break
    for (let at = 0; at < half; at++) bits[at]! |= bits[at + half]!
  }
  return new Uint8Array(bits.slice(0, words).buffer)
}

/** What `mayHold` looks up for a loosened string. */
export function probesOf(text: string): number[] {
  const hashes = new Set<number>()
  hashGrams(unitsOf(text), hashes)
  return [...hashes]
}

/** False only if the filter's text does not hold the probed string. */
export function mayHold(filter: Uint8Array, probes: readonly number[]): boolean {
  const mask = filter.length * 8 - 1
  for (const probe of probes) if (!(filter[(probe & mask) >>> 3]! & (1 << (probe & 7)))) return false
  return true
}
