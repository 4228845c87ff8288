import { strFromU8, strToU8, type UnzipFileInfo, unzipSync, zipSync } from 'fflate'
import mammoth from 'mammoth'
import { type Heading, MAX_HEADING_LENGTH } from '../parse/types.ts'
import { Unsearchable } from '../read/text.ts'
import { type Extracted, MAX_MEMORY_MB, TOO_LARGE_UNPACKED } from './types.ts'

/** How an OLE container starts. Word wraps an encrypted file in one. */
const OLE = 'd0cf11e0'
/** mammoth drops these with all that they hold: fields, characters under a phonetic guide, and runs with a direction. */
const WRAPPER = /<\/?w:(?:fldSimple|ruby|rubyBase|dir|bdo)(?:\s(?:[^<>"]|"[^<"]*")*)?>/g
/** It drops these too, and so joins the words on either side. */
const GAP = /<w:(?:cr|ptab)(?:\s[^<>]*)?\/>/g

/** A node of mammoth's document tree. */
interface Element {
  readonly type: string
  readonly value?: string
  readonly styleName?: string | null
  readonly children?: readonly Element[]
}

interface Document extends Element {
  readonly notes: { resolve(reference: Element): { readonly body: readonly Element[] } | null }
  readonly comments: readonly { readonly body: readonly Element[] }[]
}

/** The archive without its pictures, and with its text where mammoth finds it. */
function simplified(bytes: Uint8Array): Buffer {
  let size = 0
  // An archive that lies about its size runs into the limit of memory instead.
  const filter = ({ name, originalSize }: UnzipFileInfo): boolean => {
    size += originalSize
    if (size > MAX_MEMORY_MB * 2 ** 20) throw new Unsearchable(TOO_LARGE_UNPACKED)
    return /\.(?:xml|rels)$/i.test(name)
  }
  const parts = unzipSync(bytes, { filter })
  for (const [name, part] of Object.entries(parts))
    parts[name] = strToU8(strFromU8(part).replace(WRAPPER, '').replace(GAP, '<w:tab/>'))
  return Buffer.from(zipSync(parts, { level: 0 }))
}

/** A table's row is one line. Footnotes, endnotes and comments follow the body. */
function linesOf(document: Document): Extracted {
  const lines: string[] = []
  const headings: Heading[] = []
  const notes = new Set<readonly Element[]>()
  const textOf = (element: Element): string => {
    const { type, value, children = [] } = element
    if (type === 'noteReference') notes.add(document.notes.resolve(element)?.body ?? [])
    if (type === 'tab' || type === 'break') return ' '
    if (type === 'text') return value!
    const between = type === 'tableRow' ? ' | ' : type === 'tableCell' || type === 'table' ? ' ' : ''
    return children.map(textOf).filter(Boolean).join(between)
  }
  const add = (element: Element): void => {
    if (element.type === 'table') element.children?.forEach(add)
    const text = element.type === 'table' ? '' : textOf(element).trim()
    if (!text) return
    lines.push(text)
    const style = /^(?:title|heading (\d))$/i.exec(element.styleName ?? '')
    if (style)
      headings.push({ line: lines.length, level: Number(style[1] ?? 1), text: text.slice(0, MAX_HEADING_LENGTH) })
  }
  document.children?.forEach(add)
  for (const body of notes) body.forEach(add)
  for (const { body } of document.comments) body.forEach(add)
  return { lines, headings }
}

export async function extract(bytes: Buffer): Promise<Extracted> {
  if (bytes.toString('hex', 0, 4) === OLE)
    throw new Unsearchable('password-protected, or in the old .doc format; save it as .docx without a password')
  let extracted!: Extracted
  // mammoth's raw text drops footnotes and headings, and this is the only way to its tree.
  const transformDocument = (document: Document): Document => {
    extracted = linesOf(document)
    return { ...document, children: [] }
  }
  await mammoth.convertToHtml({ buffer: simplified(bytes) }, { transformDocument, includeEmbeddedStyleMap: false })
  return extracted
}
