import type { Span } from '../types.ts'

/** A few lines on a screen. */
export const SNIPPET_LENGTH = 300

type Fold = (text: string) => string

/** Maps offsets in `fold(text)` back to `text`. Folding seldom changes a length, so this first checks for that. */
function unfolder(text: string, fold: Fold): (offset: number, isEnd: boolean) => number {
  // Folding may shorten one part and lengthen another, so equal totals alone prove nothing.
  if (fold(text).length === text.length && !/\p{M}|[\u1160-\u11ff\uff9e\uff9f]/u.test(text)) return (offset) => offset
  return (offset, isEnd) => {
    // The longest start of `text` that folds to no more than `offset` characters.
    let low = 0
    for (let high = text.length; low < high; ) {
      const middle = (low + high + 1) >>> 1
      if (fold(text.slice(0, middle)).length <= offset) low = middle
      else high = middle - 1
    }
    return isEnd && fold(text.slice(0, low)).length < offset ? low + 1 : low
  }
}

/** The part of `line` around `focus` that fits a snippet, with no character cut in half. */
function cut(line: string, [start, end]: Span): string {
  const textStart = line.length - line.trimStart().length
  const textEnd = line.trimEnd().length
  const margin = Math.max(0, SNIPPET_LENGTH - (end - start)) >>> 1
  const from = Math.max(textStart, Math.min(start - margin, textEnd - SNIPPET_LENGTH))
  return line
    .slice(from, from + SNIPPET_LENGTH)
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
  const unfold = (text: string, spans: readonly Span[]): Span[] => {
    const original = unfolder(text, fold)
    return spans.map(([start, end]) => [original(start, false), original(end, true)])
  }
  const snippet = line.length > SNIPPET_LENGTH ? cut(line, unfold(line, [focus])[0]!) : line.trim()
  return { snippet, highlights: merge(unfold(snippet, merge(find(fold(snippet))))) }
}
