import type { NoteInventory, NoteVersion } from '@dsh-search/search'
import type { Stored } from './stored.ts'
import { linkHash, type Vault } from './vault.ts'

export interface Write extends NoteVersion {
  /** The path by which every machine knows the note. */
  readonly key: string
  /** The document that it replaces. */
  readonly old?: Stored
}

export interface Plan {
  readonly writes: readonly Write[]
  readonly deletions: readonly Stored[]
}

/** Macs may spell an accent in two characters, so keys are in NFC, unless that is another note's. */
function byKey(notes: readonly NoteVersion[]): Map<string, NoteVersion> {
  const paths = new Set(notes.map(({ path }) => path))
  const keyed = new Map<string, NoteVersion>()
  for (const note of notes) {
    const composed = note.path.normalize()
    keyed.set(paths.has(composed) || keyed.has(composed) ? note.path : composed, note)
  }
  return keyed
}

function isWithin(paths: ReadonlySet<string>, path: string): boolean {
  return paths.has(path) || (path.includes('/') && isWithin(paths, path.slice(0, path.lastIndexOf('/'))))
}

/** What would make the `stored` documents mirror the notes. One whose note could not be read is left alone. */
export function planPush({ notes, skipped }: NoteInventory, stored: ReadonlyMap<string, Stored>, vault: Vault): Plan {
  const keyed = byKey(notes)
  const unread = new Set(skipped.map(({ path }) => path.normalize()))
  return {
    writes: [...keyed].flatMap(([key, note]) => {
      const old = stored.get(key)
      return old?.version === note.version && old.link === linkHash(vault, note.path) ? [] : { ...note, key, old }
    }),
    deletions: [...stored.values()].filter(({ path }) => !keyed.has(path) && !isWithin(unread, path.normalize())),
  }
}
