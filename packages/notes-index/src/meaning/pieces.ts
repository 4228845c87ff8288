import { hash } from 'node:crypto'
import { pageName } from '../parse/logseq.ts'
import { splitProperties } from '../parse/properties.ts'
import type { Heading, Outline } from '../parse/types.ts'
import { trailAbove } from '../snippet/open-note.ts'
import { bareName, isDocument } from '../walk/file-names.ts'

/*
 * Sizes are in UTF-8 bytes, which track a model's tokens in every script. A piece fits the 256 tokens that small
 * models read. A short paragraph says too little alone, so it joins the next one under the same heading.
 */
const MAX_BYTES = 1200
const MIN_BYTES = 400
/** The title and headings must leave room for the text. */
const MAX_CONTEXT_LENGTH = 200

export interface Piece {
  /** What is embedded: the title and headings, and then the text. */
  readonly text: string
  /** A hash of `text` that leaves out a title taken from the file's name, so that a rename embeds nothing. */
  readonly key: string
  /** From 1, inclusive. */
  readonly line: number
  readonly lastLine: number
}

type Part = Omit<Piece, 'key'>

const size = (text: string): number => Buffer.byteLength(text)
const SENTENCE_END = /(?<=[.!?;] |[。！？；])/

/** A line in parts that each fit a piece: its sentences, and slices of any that is too long. */
function partsOfLine(line: string): string[] {
  if (size(line) <= MAX_BYTES) return [line]
  return line
    .split(SENTENCE_END)
    .flatMap((sentence) => (size(sentence) <= MAX_BYTES ? sentence : sentence.match(/.{1,300}/gsu)!))
}

/** The runs of lines between blank lines and headings, or with `isByLine` each line. A long one is cut further. */
function* paragraphs(lines: readonly string[], headingLines: ReadonlySet<number>, isByLine: boolean): Generator<Part> {
  let open: Part | undefined
  for (const [at, source] of lines.entries()) {
    const line = at + 1
    const text = headingLines.has(line) ? '' : source.trim()
    const isBlank = !/[\p{L}\p{N}]/u.test(text)
    if (open && (isBlank || isByLine)) {
      yield open
      open = undefined
    }
    if (isBlank) continue
    for (const part of partsOfLine(text)) {
      const joined = open && open.text + (open.lastLine === line ? '' : '\n') + part
      if (open && joined && size(joined) <= MAX_BYTES) open = { ...open, text: joined, lastLine: line }
      else {
        if (open) yield open
        open = { text: part, line, lastLine: line }
      }
    }
  }
  if (open) yield open
}

/** Cuts a note at its headings, pages and paragraphs. Front matter and addresses, which say little, are left out. */
export function piecesOf(path: string, text: string, { title, headings, pages = [] }: Outline): Piece[] {
  const lines = splitProperties(text)
    .body.replace(/\b(?:https?|data):[^\s)>"]+/g, '')
    .split('\n')
  const isFromName =
    [bareName(path), pageName(bareName(path))].includes(title) && !headings.some(({ text }) => text === title)
  const pieces: Piece[] = []
  let above: Heading[] = []
  let passed = 0
  let page = 0
  let open: Part | undefined

  const close = (): void => {
    if (!open) return
    const trail = trailAbove(above, open.line)
    const context = trail.startsWith(title) ? [trail] : [title, trail]
    const written = (context: string[]): string =>
      `${context.filter(Boolean).join(' > ').slice(0, MAX_CONTEXT_LENGTH)}\n${open!.text}`.toWellFormed().trim()
    pieces.push({
      ...open,
      text: written(context),
      key: hash('sha1', written(isFromName ? [trail] : context), 'base64'),
    })
    open = undefined
  }

  for (const part of paragraphs(lines, new Set(headings.map(({ line }) => line)), isDocument(path))) {
    for (; page < pages.length && pages[page]! <= part.line; page++) close()
    for (; passed < headings.length && headings[passed]!.line < part.line; passed++) {
      close()
      const heading = headings[passed]!
      above = [...above.filter(({ level }) => level < heading.level), heading]
    }
    if (open && (size(open.text) >= MIN_BYTES || size(open.text + part.text) > MAX_BYTES)) close()
    open = open ? { ...open, text: `${open.text}\n${part.text}`, lastLine: part.lastLine } : part
  }
  // A note of headings alone still says something.
  if (!open && headings.length > 0) {
    const text = headings.map(({ text }) => text).join('\n')
    open = { text: text.slice(0, MIN_BYTES), line: headings[0]!.line, lastLine: headings.at(-1)!.line }
  }
  close()
  return pieces
}
