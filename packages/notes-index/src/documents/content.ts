import { analyse } from '../analyse/analyse.ts'
import { cannotRead } from '../errors.ts'
import { findDay } from '../parse/dates.ts'
import type { ParsedNote } from '../parse/types.ts'
import { MAX_NOTE_MB, readBytes, refusePiledAccents, Unsearchable } from '../read/text.ts'
import type { NoteRecord } from '../store/store.ts'
import { bareName, fileName } from '../walk/file-names.ts'
import { type Extracted, MAX_DOCUMENT_MB } from './types.ts'

/** A document's content, or why it has none: a lasting `problem`, or a `reason` that may pass. */
export type Outcome = Pick<NoteRecord, 'content' | 'problem'> & { readonly reason?: string }

/** As in Obsidian, links name a document with its extension. */
function asNote(path: string, { headings, pages }: Extracted): ParsedNote {
  const name = bareName(path)
  const title = headings.find(({ level }) => level === 1)?.text ?? name
  const names = [...new Set([fileName(path), name, title])]
  const outline = { title, names, headings, pages, tags: [], wikilinks: [], links: [], tasks: { open: [], done: [] } }
  return { outline, properties: new Map(), day: findDay(name) ?? 0 }
}

/** Reads, extracts and analyses one document. It may never return, so it runs in a worker of its own. */
export async function contentOf(root: string, path: string): Promise<Outcome> {
  const { extract } = await (/\.pdf$/i.test(path) ? import('./pdf.ts') : import('./docx.ts'))
  try {
    const extracted = await extract(readBytes(`${root}/${path}`, MAX_DOCUMENT_MB))
    const text = extracted.lines
      .map((line) => line.replace(/\p{Cc}/gu, ' '))
      .join('\n')
      // Nobody types the hyphens that only steer line breaks.
      .replaceAll('\u00ad', '')
      .replaceAll('\u2011', '-')
      .toWellFormed()
    if (text.length > MAX_NOTE_MB * 2 ** 20)
      throw new Unsearchable(`its text is over the limit of ${MAX_NOTE_MB} MB; split it`)
    refusePiledAccents(text)
    const note = asNote(path, extracted)
    return { content: { ...analyse(path, text, note), day: note.day, outline: JSON.stringify(note.outline), text } }
  } catch (error) {
    if (error instanceof Unsearchable) return { problem: error.message }
    if (Object(error).syscall) return { reason: cannotRead(error) }
    return {
      problem: `broken, or not what its extension says (${String(Object(error).message).slice(0, 100)}); save it again`,
    }
  }
}
