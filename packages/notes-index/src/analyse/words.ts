import { stem } from 'porter2'

export const SEPARATOR = 1
export const LETTER = 2
/** Chinese, Japanese and Korean characters, and those of other unspaced scripts, which are indexed singly and in pairs. */
export const CJK = 3

/** Longer runs are hashes and encoded data, which their start identifies. */
const MAX_WORD_LENGTH = 48
const WORD_CHARACTER = /[\p{L}\p{Nd}\p{Nl}\p{M}]/u
const CJK_CHARACTER =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}ー]/u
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

/** Whether a letter or digit of a spaced script is at `at`. */
export function isLetterAt(text: string, at: number): boolean {
  return at >= 0 && at < text.length && kindOf(text.charCodeAt(at)) === LETTER
}

/** The end of the word that starts at `start`. `c++`, `g++`, `c#` and `f#` are words. */
export function wordEnd(text: string, start: number): number {
  let end = start + 1
  while (end < text.length && kindOf(text.charCodeAt(end)) === LETTER) end++
  if (end > start + 1 || end === text.length || text.charCodeAt(start) < 97) return end
  const next = text.charCodeAt(end)
  if (next === PLUS && text.charCodeAt(end + 1) === PLUS) return end + 2
  return next === HASH && !isLetterAt(text, end + 1) ? end + 1 : end
}

/** The term under which a loosened word is indexed. */
export function termOf(word: string): string {
  return /^[a-z]{3,48}$/.test(word) ? stem(word) : word.slice(0, MAX_WORD_LENGTH)
}

export interface TokenVisitor {
  word(word: string): void
  /** `previous` is the CJK character just before this one, or 0. */
  character(point: number, previous: number): void
}

/** Splits loosened text into words and CJK characters. */
export function tokenise(text: string, visitor: TokenVisitor): void {
  let previous = 0
  for (let at = 0; at < text.length; ) {
    const point = text.codePointAt(at)!
    const kind = kindOf(point)
    if (kind === LETTER && point <= 0xffff) {
      const end = wordEnd(text, at)
      visitor.word(text.slice(at, end))
      at = end
    } else {
      if (kind === CJK) visitor.character(point, previous)
      at += point > 0xffff ? 2 : 1
    }
    previous = kind === CJK ? point : 0
  }
}
