import { analyse } from '../analyse/analyse.ts'
import { errno, isMissing } from '../errors.ts'
import { parseNote } from '../parse/note.ts'
import { stampToKeep } from '../read/stamp.ts'
import { readText, Unsearchable } from '../read/text.ts'
import type { NoteRecord } from '../store/store.ts'

/** A file that has left the index: it is gone, or cannot be read for a `reason` that may pass. */
export interface Absence {
  readonly path: string
  readonly reason?: string
}

/** Reads, parses and analyses one file. */
export function recordOf(root: string, path: string): NoteRecord | Absence {
  const readAt = Date.now()
  try {
    const { text, stats } = readText(`${root}/${path}`)
    const note = parseNote(path, text)
    const content = { ...analyse(path, text, note), outline: JSON.stringify(note.outline) }
    return { path, stamp: stampToKeep(stats, readAt), content }
  } catch (error) {
    if (error instanceof Unsearchable) return { path, stamp: stampToKeep(error.stats, readAt), problem: error.message }
    return isMissing(error) ? { path } : { path, reason: `cannot be read (${errno(error) ?? error})` }
  }
}
