import { analyse } from '../analyse/analyse.ts'
import { cannotRead, isMissing } from '../errors.ts'
import { parseNote } from '../parse/note.ts'
import { type Stamp, stampToKeep } from '../read/stamp.ts'
import { readText, refusePiledAccents, Unsearchable } from '../read/text.ts'
import type { NoteRecord } from '../store/store.ts'

/** A file that has left the index: it is gone, or cannot be read for a `reason` that may pass. */
export interface Absence {
  readonly path: string
  readonly reason?: string
}

/** Reads, parses and analyses one file. */
export function recordOf(root: string, path: string): NoteRecord | Absence {
  const readAt = Date.now()
  let stamp!: Stamp
  try {
    const text = readText(`${root}/${path}`, (stats) => {
      stamp = stampToKeep(stats, readAt)
    })
    refusePiledAccents(text)
    const note = parseNote(path, text)
    return {
      path,
      stamp,
      content: { ...analyse(path, text, note), day: note.day, outline: JSON.stringify(note.outline) },
    }
  } catch (error) {
    if (error instanceof Unsearchable) return { path, stamp, problem: error.message }
    return isMissing(error) ? { path } : { path, reason: cannotRead(error) }
  }
}
