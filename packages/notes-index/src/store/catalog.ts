import type { Stamp } from '../read/stamp.ts'

/** One version of one file. An edit makes a new entry, with a higher id. */
export interface Entry extends Stamp {
  readonly id: number
  readonly path: string
  /** In words and CJK characters. */
  readonly length: number
  /** The note's own date as the number YYYYMMDD, or 0. */
  readonly day: number
  /** Why the file cannot be searched. */
  readonly problem: string | null
  /** Its Bloom filter, once that has been read, if there is room for it. */
  filter: Uint8Array | undefined
}

/** A row of the `notes` table. */
export type EntryRow = readonly [
  id: number,
  path: string,
  size: number,
  mtimeMs: number,
  ctimeMs: number,
  length: number,
  day: number,
  problem: string | null,
]

/** An exact search tests every filter, and reading one costs 50 times more. This holds those of 100,000 notes. */
const MAX_FILTER_BYTES = 64_000_000

export function byPath(a: { readonly path: string }, b: { readonly path: string }): number {
  return a.path < b.path ? -1 : a.path > b.path ? 1 : 0
}

type Order = (entries: Entry[]) => Entry[]

export const inPathOrder: Order = (entries) => entries.sort(byPath)

/** The `notes` table, held in memory: walking and ranking look at every row of it. */
export class Catalog {
  /** Every file, searchable or not. */
  readonly files = new Map<string, Entry>()
  /** The searchable notes, by id. */
  readonly byId: (Entry | undefined)[] = []
  /** `byId`'s lengths, packed for the loop that scores. */
  readonly lengths: number[] = []
  readonly unsearchable = new Set<Entry>()
  lastId = 0
  /** It rises with every change. */
  version = 0
  #totalLength = 0
  #filterBytes = 0
  readonly #orders = new Map<Order, readonly Entry[]>()

  get noteCount(): number {
    return this.files.size - this.unsearchable.size
  }

  get averageLength(): number {
    return this.#totalLength / this.noteCount || 1
  }

  /** The searchable notes in `order`, which is remembered until a note changes. */
  ordered(order: Order): readonly Entry[] {
    const entries = this.#orders.get(order) ?? order(this.byId.filter((entry) => entry !== undefined))
    this.#orders.set(order, entries)
    return entries
  }

  /** Entries must be put in the order of their ids. */
  put([id, path, size, mtimeMs, ctimeMs, length, day, problem]: EntryRow): void {
    const entry: Entry = { id, path, size, mtimeMs, ctimeMs, length, day, problem, filter: undefined }
    this.remove(entry.path)
    this.files.set(entry.path, entry)
    // Filled in order, since arrays with gaps are slow.
    while (this.byId.length <= entry.id) {
      this.byId.push(undefined)
      this.lengths.push(0)
    }
    if (entry.problem) this.unsearchable.add(entry)
    else this.byId[entry.id] = entry
    this.lengths[entry.id] = entry.length
    this.#totalLength += entry.length
    this.lastId = entry.id
  }

  remove(path: string): void {
    this.version++
    if (this.#orders.size > 0) this.#orders.clear()
    const entry = this.files.get(path)
    if (!entry) return
    this.files.delete(path)
    this.unsearchable.delete(entry)
    this.byId[entry.id] = undefined
    this.#totalLength -= entry.length
    this.#filterBytes -= entry.filter?.length ?? 0
  }

  keepFilter(entry: Entry, filter: Uint8Array): void {
    if (this.#filterBytes + filter.length > MAX_FILTER_BYTES) return
    this.#filterBytes += filter.length
    entry.filter = filter
  }
}
