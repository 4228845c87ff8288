import { fold } from '../analyse/fold.ts'
import { NotesError } from '../errors.ts'
import type { Heading } from '../parse/types.ts'

const MAX_HEADINGS_SHOWN = 30

/** Lines from 1, inclusive. */
export interface Range {
  readonly first: number
  readonly last: number
}

/** Links spell a heading without its punctuation, or with hyphens for spaces. */
function slug(text: string): string {
  return fold(text).replace(/[^\p{L}\p{N}]/gu, '')
}

function sectionOf(name: string, headings: readonly Heading[], within: Range): Range | undefined {
  const inside = headings.filter(({ line }) => line >= within.first && line <= within.last)
  const [folded, slugged] = [fold(name).trim(), slug(name)]
  const start =
    inside.find(({ text }) => fold(text) === folded) ?? inside.find(({ text }) => slugged && slug(text) === slugged)
  const end = start && inside.find(({ line, level }) => line > start.line && level <= start.level)
  return start && { first: start.line, last: end ? end.line - 1 : within.last }
}

/** The paragraph or list item that ends in Obsidian's `^id`. The id of a table, quote or list stands alone below it. */
function blockOf(id: string, lines: readonly string[]): Range | undefined {
  const last =
    lines.findIndex((line) => line.trimEnd().endsWith(id) && !/\w/.test(line.trimEnd().at(-id.length - 1) ?? '')) + 1
  if (last === 0) return undefined
  const isAlone = lines[last - 1]!.trim() === id
  const startsItem = (line: number): boolean => !isAlone && /^\s*(?:[-*+]|\d+[.)]) /.test(lines[line - 1]!)
  let first = isAlone && last > 2 && !lines[last - 2]!.trim() ? last - 2 : last
  while (first > 1 && !/^(?:\s*$|#+ )/.test(lines[first - 2]!) && !startsItem(first)) first--
  return { first, last }
}

/** The lines of a heading, a trail of headings (`A#B` or `A > B`) or a `^block`. Throws `NOTE_NOT_FOUND`. */
export function findSection(path: string, name: string, headings: readonly Heading[], lines: readonly string[]): Range {
  const whole = { first: 1, last: lines.length }
  const range = name.startsWith('^')
    ? blockOf(name, lines)
    : (sectionOf(name, headings, whole) ??
      name
        .split(/#| > /)
        .reduce<Range | undefined>((within, part) => within && sectionOf(part, headings, within), whole))
  if (range) return range
  const known = headings.slice(0, MAX_HEADINGS_SHOWN).map(({ text }) => `"${text}"`)
  const advice = known.length > 0 ? `Its headings include ${known.join(', ')}.` : 'Read it without one.'
  throw new NotesError(`${path} has no heading "${name}". ${advice}`, 'NOTE_NOT_FOUND')
}
