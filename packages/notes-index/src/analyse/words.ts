import { stem } from 'porter2'

const SEPARATOR = 1
const LETTER = 2
/** Chinese, Japanese and Korean characters, and those of other unspaced scripts, which are indexed singly and in pairs. */
export const CJK = 3

/** Longer runs are hashes and encoded data, which their start identifies. */
export const MAX_WORD_LENGTH = 48
const WORD_CHARACTER = /[\p{L}\p{Nd}\p{Nl}\p{M}]/u
const CJK_CHARACTER =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}ー]/u
const LOWER_A = 97
const HIGH_SURROGATE = 0xd800 >> 10
const LOW_SURROGATE = 0xdc00 >> 10
const PLUS = 43
const HASH = 35

/** By code point, filled in as characters are met. */
const kinds = new Uint8Array(0x110000)

export function kindOf(point: number): number {
  return kinds[point] || classify(point)
}

function classify(point: number): number {
  const character = String.fromCodePoint(point)
  const isVariationSelector = point >= 0xfe00 && point <= 0xfe0f
  if (isVariationSelector || !WORD_CHARACTER.test(character)) kinds[point] = SEPARATOR
  else kinds[point] = CJK_CHARACTER.test(character) ? CJK : LETTER
  return kinds[point]!
}

/** A text's UTF-16 code units, which loops read several times faster than they read a string. */
export function unitsOf(text: string): Uint16Array {
  const bytes = Buffer.from(text, 'utf16le')
  return new Uint16Array(bytes.buffer, bytes.byteOffset, text.length)
}

/** Whether a letter or digit of a spaced script is at `at`. */
export function isLetterAt(units: Uint16Array, at: number): boolean {
  return at >= 0 && at < units.length && kindOf(units[at]!) === LETTER
}

/** The end of the word that starts at `start`. `c++`, `g++`, `c#` and `f#` are words. */
export function wordEnd(units: Uint16Array, start: number): number {
  let end = start + 1
  while (end < units.length && kindOf(units[end]!) === LETTER) end++
  if (end > start + 1 || end === units.length || units[start]! < LOWER_A) return end
  if (units[end] === PLUS && units[end + 1] === PLUS) return end + 2
  return units[end] === HASH && !isLetterAt(units, end + 1) ? end + 1 : end
}

/** The term under which a loosened word is indexed. */
export function termOf(word: string): string {
  return word.length <= MAX_WORD_LENGTH && /^[a-z]+$/.test(word) ? stem(word) : word.slice(0, MAX_WORD_LENGTH)
}

export interface TokenVisitor {
  word(start: number, end: number): void
  /** `previous` is the CJK character just before this one, or 0. `end` is the offset after this one. */
  character(point: number, previous: number, end: number): void
}

/** Splits loosened text into words and CJK characters. */
export function tokenise(units: Uint16Array, visitor: TokenVisitor): void {
  let previous = 0
  for (let at = 0; at < units.length; ) {
    let point = units[at]!
    if (kindOf(point) === LETTER) {
      const end = wordEnd(units, at)
      visitor.word(at, end)
      at = end
      previous = 0
      continue
    }
    at++
    if (point >> 10 === HIGH_SURROGATE && at < units.length && units[at]! >> 10 === LOW_SURROGATE) {
      point = 0x10000 + ((point & 0x3ff) << 10) + (units[at++]! & 0x3ff)
    }
    if (kindOf(point) === CJK) {
      visitor.character(point, previous, at)
      previous = point
    } else previous = 0
  }
}
