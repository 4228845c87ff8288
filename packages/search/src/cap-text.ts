import type { NoteText, Position, ReadRequest } from './types.ts'

/** `note` within the bounds, with `next` moved to the cut. A line is split only if it alone is too long. */
export function capText(
  note: NoteText,
  { limit, maxLength = Infinity }: Pick<ReadRequest, 'limit' | 'maxLength'>,
): NoteText {
  const { line, column = 1 } = note
  let text = note.text.split('\n', limit).join('\n')
  if (text.length > maxLength) {
    const end = text.lastIndexOf('\n', maxLength)
    if (end < 0) {
      // Never half of a surrogate pair, and never nothing, which would not advance.
      const splitsPair = (text.codePointAt(maxLength - 1) ?? 0) > 0xffff
      const size = splitsPair ? maxLength - 1 || 2 : maxLength
      return cutTo(note, text.slice(0, size), { line, column: column + size })
    }
    text = text.slice(0, end)
  }
  return text === note.text ? note : cutTo(note, text, { line: line + text.split('\n').length })
}

function cutTo(note: NoteText, text: string, next: Position): NoteText {
  const pages = note.pages?.filter(({ line }) => line === note.line || line < next.line)
  return { ...note, text, next, ...(pages && { pages }) }
}
