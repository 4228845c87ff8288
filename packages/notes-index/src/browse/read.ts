import { pagesOf } from '../documents/pages.ts'
import { NotesError } from '../errors.ts'
import type { Vault } from '../sync/vault.ts'
import type { Excerpt, Position, ReadQuery } from '../types.ts'
import { findNote } from './find-note.ts'
import { Names } from './links.ts'
import { findSection, type Range } from './section.ts'

/** As many whole lines as the limits allow, or the part of one that is too long by itself. */
function pageOf(
  lines: readonly string[],
  range: Range,
  query: ReadQuery,
): Position & { text: string; next?: Position } {
  const { column = 1, limit = Number.POSITIVE_INFINITY, maxLength = Number.POSITIVE_INFINITY } = query
  const line = query.line || range.first
  const start = column > 1 ? { line, column } : { line }
  // A line beyond the section is asked for by its number in the note.
  const last = line > range.last ? lines.length : range.last
  let text = lines[line - 1]!.slice(column - 1)
  if (text.length > maxLength) {
    text = text.slice(0, maxLength).replace(/(?<=.)\p{Cs}$/su, '')
    return { ...start, text, next: { line, column: column + text.length } }
  }
  let next = line + 1
  for (; next <= last && next - line < limit && text.length + 1 + lines[next - 1]!.length <= maxLength; next++) {
    text += `\n${lines[next - 1]}`
  }
  return next <= last ? { ...start, text, next: { line: next } } : { ...start, text }
}

export function readNote(vault: Vault, query: ReadQuery): Excerpt {
  return vault.store.read(() => {
    const names = new Names(vault.store)
    const { entry, heading } = findNote(vault, names, query.note)
    const { path } = entry
    const outline = vault.store.outline(entry)!
    const lines = vault.text(entry).replace(/\n$/, '').split('\n')
    const range = heading ? findSection(path, heading, outline.headings, lines) : { first: 1, last: lines.length }
    const line = query.line || range.first
    if (line > lines.length) {
      throw new NotesError(`${path} has no line ${line}. Give a line from 1 to ${lines.length}.`, 'NOTE_NOT_FOUND')
    }
    const excerpt = pageOf(lines, range, query)
    return {
      path,
      title: outline.title,
      ...excerpt,
      ...pagesOf(excerpt, outline),
      totalLines: lines.length,
      links: names.links(entry, outline),
      backlinks: names.backlinks(entry, outline),
    }
  })
}
