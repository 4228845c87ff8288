import type { Stamp } from '../read/stamp.ts'

/** One version of one file. An edit makes a new entry, with a higher id. */
export interface Entry extends Stamp {
  readonly id: number
  readonly path: string
  /** In words and CJK characters. */
  readonly length: number
  /** Why the file cannot be searched. */
  readonly problem: string | null
}

export function byPath(a: { readonly path: string }, b: { readonly path: string }): number {
  return a.path < b.path ? -1 : a.path > b.path ? 1 : 0
}

/** The `notes` table, held in memory: walking and ranking look at every row of it. */
export class Catalog {
  /** Every file, searchable or not. */
  readonly files = new Map<string, Entry>()
  /** The searchable notes, by id. */
  readonly byId: (Entry | undefined)[] = []
  readonly unsearchable = new Set<Entry>()
  lastId = 0
  #totalLength = 0

  get noteCount(): number {
    return this.files.size - this.unsearchable.size
  }

  get averageLength(): number {
    return this.#totalLength / this.noteCount || 1
  }

  /** Entries must be put in the order of their ids. */
  put(entry: Entry): void {
    this.remove(entry.path)
    this.files.set(entry.path, entry)
    if (entry.problem) this.unsearchable.add(entry)
    else this.byId[entry.id] = entry
    this.#totalLength += entry.length
    this.lastId = entry.id
  }

  remove(path: string): void {
    const entry = this.files.get(path)
    if (!entry) return
    this.files.delete(path)
    this.unsearchable.delete(entry)
    this.byId[entry.id] = undefined
    this.#totalLength -= entry.length
  }
}
