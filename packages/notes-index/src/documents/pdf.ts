import { getDocumentProxy } from 'unpdf'
import { Unsearchable } from '../read/text.ts'
import type { Extracted } from './types.ts'

/** The lines of one paragraph are at most this many letter heights apart. */
const MAX_LEADING = 2
/** A line that is much shorter than the next one ends its paragraph. */
const MIN_WIDTH_SHARE = 0.85
const UNSPACED = /[\u2e80-\u9fff\uf900-\ufaff\uff00-\uffef]/
const BULLET = /^(?:[•◦▪·*–-]|\(?\d{1,2}[.)])\s/

interface Item {
  readonly str: string
  readonly width: number
  readonly height: number
  readonly transform: readonly number[]
  readonly hasEOL: boolean
}

interface Row {
  text: string
  width: number
  readonly height: number
  readonly y: number
}

function rowsOf(items: readonly Item[]): Row[] {
  const rows: Row[] = []
  let row: Row | undefined
  for (const { str, width, height, transform, hasEOL } of items) {
    if (!row && str.trim()) {
      row = { text: '', width: 0, height, y: transform[5]! }
      rows.push(row)
    }
    if (!row) continue
    row.text += str
    row.width += width
    if (hasEOL) row = undefined
  }
  return rows
}

function continues(above: Row, row: Row): boolean {
  const drop = (above.y - row.y) / above.height
  const isSameSize = Math.abs(above.height - row.height) < 1
  const isFull = above.width >= MIN_WIDTH_SHARE * row.width
  return drop > 0 && drop <= MAX_LEADING && isSameSize && isFull && !BULLET.test(row.text)
}

/** A PDF has only printed lines. They are joined again, or a phrase or a Chinese word could be cut in two. */
function paragraphsOf(items: readonly Item[]): string[] {
  const paragraphs: string[][] = []
  const rows = rowsOf(items)
  for (const [at, row] of rows.entries()) {
    const text = row.text.trim()
    const above = rows[at - 1]
    if (!above || !continues(above, row)) paragraphs.push([])
    const parts = paragraphs.at(-1)!
    const before = parts.pop()
    if (!before) parts.push(text)
    else if (/\p{Ll}-$/u.test(before) && /^\p{Ll}/u.test(text)) parts.push(before.slice(0, -1), text)
    else parts.push(before, UNSPACED.test(before.at(-1)! + text[0]) ? '' : ' ', text)
  }
  // Some fonts map ordinary characters to the radicals that look the same.
  return paragraphs.map((parts) => parts.join('').replace(/[\u2e80-\u2fdf]/g, (radical) => radical.normalize('NFKC')))
}

export async function extract(bytes: Uint8Array): Promise<Extracted> {
  // The build copies pdf.js's character maps, which Chinese and Japanese fonts need, to beside this module.
  const options = { cMapUrl: `${import.meta.dirname}/cmaps/`, useSystemFonts: true, verbosity: 0 }
  const pdf = await getDocumentProxy(bytes, options).catch((error: Error) => {
    throw error.name === 'PasswordException'
      ? new Unsearchable('password-protected; save a copy without the password')
      : error
  })
  try {
    const lines: string[] = []
    const pages: number[] = []
    for (let number = 1; number <= pdf.numPages; number++) {
      const page = await pdf.getPage(number)
      const { items } = await page.getTextContent()
      pages.push(lines.length + 1)
      for (const paragraph of paragraphsOf(items.filter((item) => 'str' in item))) lines.push(paragraph)
      page.cleanup()
    }
    if (lines.length === 0) throw new Unsearchable('has no text layer, as a scan has none; run OCR on it')
    return { lines, headings: [], pages }
  } finally {
    await pdf.loadingTask.destroy()
  }
}
