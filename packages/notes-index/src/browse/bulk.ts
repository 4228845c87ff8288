import { hash } from 'node:crypto'
import { cannotRead } from '../errors.ts'
import { readText, Unsearchable } from '../read/text.ts'
import { formatDay } from '../select/day.ts'
import { type Entry, inPathOrder } from '../store/catalog.ts'
import type { Vault } from '../sync/vault.ts'
import type { Inventory, Skipped, WholeNote } from '../types.ts'
import { isDocument } from '../walk/file-names.ts'

/** Unlike `Vault.text`, it never passes a failed read off as an empty note. */
function wholeNote(vault: Vault, entry: Entry): WholeNote | Skipped {
  const { path, day } = entry
  const { title, tags } = vault.store.outline(entry)!
  let text: string
  try {
    text = isDocument(path) ? vault.store.text(entry) : readText(`${vault.root}/${path}`)
  } catch (error) {
    if (isDocument(path)) throw error
    return { path, reason: error instanceof Unsearchable ? error.message : cannotRead(error) }
  }
  const fields = { title, tags, ...(day > 0 && { date: formatDay(day) }) }
  // The fields count too: after an edit during this call, they are older than the text.
  const version = hash('sha256', JSON.stringify(fields).normalize() + hash('sha256', text), 'base64url')
  return { path, version, ...fields, text }
}

export function listVersions(vault: Vault): Inventory {
  return vault.store.read(() => {
    const skipped = new Map(vault.skipped().map((file) => [file.path, file]))
    const notes = vault.store.catalog.ordered(inPathOrder).flatMap((entry) => {
      const note = wholeNote(vault, entry)
      if ('text' in note) return { path: note.path, version: note.version, length: note.text.length }
      skipped.set(note.path, note)
      return []
    })
    return { notes, skipped: [...skipped.values()] }
  })
}

export function readMany(vault: Vault, paths: readonly string[]): WholeNote[] {
  return vault.store.read(() =>
    paths.flatMap((path) => {
      const entry = vault.store.catalog.files.get(path)
      const note = entry && !entry.problem && wholeNote(vault, entry)
      return note && 'text' in note ? note : []
    }),
  )
}
