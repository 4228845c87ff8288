import type { Span } from '../types.ts'

/** A few lines on a screen. */
export const SNIPPET_LENGTH = 300

type Fold = (text: string) => string

/** A long line is folded in pieces of this size to find the one that an offset falls in. */
const PIECE_LENGTH = 1024

/** The offset in `text` of an offset in `fold(text)`. Folding may shorten one part and lengthen another. */
function unfold(text: string, offset: number, fold: Fold, isEnd: boolean): number {
  let passed = 0
  let rest = offset
  while (text.length - passed > 2 * PIECE_LENGTH) {
    // A piece ends before a character that neither continues nor combines with the one before it.
    const next = text.slice(passed + PIECE_LENGTH, passed + 2 * PIECE_LENGTH).search(/[\0-\u02ff\u4e00-\ud7ff]/)
    const end = passed + PIECE_LENGTH + Math.max(0, next)
    const { length } = fold(text.slice(passed, end))
    if (length >= rest) break
    rest -= length
    passed = end
  }
  const foldedLength = (count: number): number => fold(text.slice(passed, passed + count)).length
  let low = 0
  for (let high = Math.min(text.length - passed, 2 * PIECE_LENGTH); low < high; ) {
    // The first guess is right whenever folding has changed no length.
    const middle = low < rest && rest <= high ? rest : low === rest ? low + 1 : (low + high + 1) >>> 1
    if (foldedLength(middle) <= rest) low = middle
    else high = middle - 1
  }
  return passed + (isEnd && foldedLength(low) < rest ? low + 1 : low)
}

/** What is left of a short word that a snippet's first or last edge cuts, seen with one letter from beyond that edge. */
const CUT_HEAD = /^\w(\w{1,20})\W/
const CUT_TAIL = /\W(\w{1,20})\w$/

/** The part of `line` around `focus` that fits a snippet, with no character, and if possible no word, cut in half. */
export function cutLine(line: string, [start, end]: Span = [0, 0]): string {
  const textStart = line.length - line.trimStart().length
  const textEnd = line.trimEnd().length
  const margin = Math.max(0, SNIPPET_LENGTH - (end - start)) >>> 1
  const from = Math.max(textStart, Math.min(start - margin, textEnd - SNIPPET_LENGTH))
  const to = from + SNIPPET_LENGTH
  const head = CUT_HEAD.exec(line.slice(from - 1, start))?.[1]?.length ?? 0
  const tail = CUT_TAIL.exec(line.slice(Math.max(end, from), to + 1))?.[1]?.length ?? 0
  return line
    .slice(from > textStart ? from + head : from, to < textEnd ? to - tail : to)
    .replace(/^\p{Cs}|\p{Cs}$/gu, '')
    .trim()
}

function merge(spans: readonly Span[]): Span[] {
  const merged: [number, number][] = []
  for (const [start, end] of spans.toSorted((a, b) => a[0] - b[0])) {
    const last = merged.at(-1)
    if (last && start <= last[1]) last[1] = Math.max(last[1], end)
    else merged.push([start, end])
  }
  return merged
}

/** How a mode of search compares text, and what it looks for. */
export interface Matcher {
  readonly fold: Fold
  /** The matches in folded text. */
  find(folded: string): readonly Span[]
}

/** The trimmed `line` as it was written, cut around `focus`, which is a span of the folded line. */
export function snippetOf(line: string, focus: Span, { fold, find }: Matcher): { snippet: string; highlights: Span[] } {
  const original = (text: string, [start, end]: Span): Span => [
    unfold(text, start, fold, false),
    unfold(text, end, fold, true),
  ]
  const snippet = line.length > SNIPPET_LENGTH ? cutLine(line, original(line, focus)) : line.trim()
  return { snippet, highlights: merge(merge(find(fold(snippet))).map((span) => original(snippet, span))) }
}
