import type { NoteText } from '@dsh-search/search'
import { count, oneLine } from '@dsh-search/search/presentation'
import type { NoteReadValue } from './schema.ts'

/** The note's text, the path and two lists of links, with the words around them, stay within the model's text. */
export const MAX_BODY_LENGTH = 5600
const MAX_PATH_LENGTH = 500
const MAX_LINKS_LENGTH = 750
const LINK_SEPARATOR = ' | '

type Page = Pick<NoteText, 'text' | 'line' | 'totalLines' | 'pages'>

/** The lines of a page. Tabs stay, as they carry indentation; any other control character becomes a space. */
export function pageLines({ text, line, totalLines }: Page): { number: number; text: string }[] {
  return text
    .split('\n', totalLines - line + 1)
    .map((each, index) => ({ number: line + index, text: each.replace(/(?!\t)[\p{Cc}\u2028\u2029]/gu, ' ') }))
}

function numbered(page: Page): string[] {
  const places = new Map(page.pages?.map(({ page, line }) => [line, ` (page ${page})`]))
  return pageLines(page).map(({ number, text }) => `${number}${places.get(number) ?? ''}: ${text}`)
}

/** How many lines of `page` fit in the body once they are numbered. At least one. */
export function linesThatFit(page: Page): number {
  return leading(numbered(page), MAX_BODY_LENGTH, '\n').length || 1
}

export function shownLinks(paths: readonly string[]): string[] {
  return leading(paths, MAX_LINKS_LENGTH, LINK_SEPARATOR)
}

function leading(items: readonly string[], room: number, separator: string): string[] {
  let length = 0
  const end = items.findIndex((item) => {
    length += item.length + separator.length
    return length > room
  })
  return items.slice(0, end < 0 ? undefined : end)
}

/** The model's text, for a page that `linesThatFit` has bounded. */
export function renderNote(value: NoteReadValue): string {
  const { path, line, column = 1, totalLines, text, links, backlinks } = value
  const isEmpty = text === '' && totalLines <= 1
  const lines = isEmpty ? [] : numbered(value)
  const start = column > 1 ? `, from column ${column}` : ''
  const range = isEmpty ? ' is empty.' : `, lines ${line}-${line + lines.length - 1} of ${totalLines}${start}:`
  return [
    oneLine(path, MAX_PATH_LENGTH) + range,
    ...lines,
    linksLine('Links to', links),
    linksLine('Linked from', backlinks),
    ...goOn(value),
  ].join('\n')
}

function linksLine(label: string, paths: readonly string[]): string {
  if (paths.length === 0) return `${label} no note.`
  const shown = shownLinks(paths)
  const left = shown.length < paths.length ? ` (${paths.length - shown.length} not shown)` : ''
  return `${label} ${count(paths.length, 'note')}${left}: ${oneLine(shown.join(LINK_SEPARATOR), MAX_LINKS_LENGTH)}`
}

function goOn({ next, column: start = 1 }: NoteReadValue): string[] {
  if (!next) return []
  const { line, column = 1 } = next
  // A call that had a column must be told to drop it.
  return [`There is more: repeat the call with line ${line}${column > 1 || start > 1 ? ` and column ${column}` : ''}.`]
}
