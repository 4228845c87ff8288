import type { DatabaseSync, StatementSync } from 'node:sqlite'
import type { Analysis } from '../analyse/analyse.ts'
import { SLOT_BITS, SLOTS } from '../analyse/slots.ts'
import type { Outline } from '../parse/types.ts'
import type { Stamp } from '../read/stamp.ts'
import { Catalog, type Entry, type EntryRow } from './catalog.ts'
import { Statements } from './statements.ts'

/** A file as it is stored: with its content, or with the reason why it has none. */
export interface NoteRecord {
  readonly path: string
  readonly stamp: Stamp
  readonly content?: Analysis & { readonly day: number; readonly outline: string; readonly text?: string }
  readonly problem?: string
}

/** Long lists of postings are slow to fetch, and few terms have them. This many rowids take some 8 MB. */
const MAX_REMEMBERED_POSTINGS = 1_000_000
const MIN_REMEMBERED_LIST = 200

/** The index's tables. After any error it must be closed, since the catalog may be ahead of the database. */
export class Store {
  readonly catalog = new Catalog()
  readonly #database: DatabaseSync
  readonly #statements: Statements
  /** By FTS5 query, until the index changes. */
  readonly #postings = new Map<string, readonly number[]>()
  #postingCount = 0
  #dataVersion: unknown
  #foreignChanges: string[] = []

  constructor(database: DatabaseSync, beforeTransaction?: () => void) {
    this.#database = database
    this.#statements = new Statements(database, beforeTransaction)
  }

  #sql(source: string): StatementSync {
    return this.#statements.get(source)
  }

  /** Runs `work` on one state of the index, which the catalog matches. */
  read<T>(work: () => T): T {
    return this.#transaction('BEGIN', work)
  }

  /** Atomically takes the `paths` out and puts the `records` in. */
  write(paths: readonly string[], records: readonly NoteRecord[]): void {
    this.#transaction('BEGIN IMMEDIATE', () => {
      this.#forgetPostings()
      // FTS5 writes a segment whenever a rowid is lower than the one before it.
      const outdated = paths.flatMap((path) => this.catalog.files.get(path) ?? []).sort((a, b) => a.id - b.id)
      for (const entry of outdated) this.#delete(entry)
      for (const record of records) this.#insert(record)
    })
  }

  /** Merging segments as they are written suits edits. For a bulk load, one `compact` at the end costs less. */
  mergeAsWritten(isOn: boolean): void {
    const segments = isOn ? 4 : 0
    if (this.#sql("SELECT v FROM postings_config WHERE k = 'automerge'").get()?.v === segments) return
    this.#sql("INSERT INTO postings (postings, rank) VALUES ('automerge', ?)").run(BigInt(segments))
  }

  /** Merges all segments, and gives the free space back. */
  compact(): void {
    this.#sql("INSERT INTO postings (postings) VALUES ('optimize')").run()
    this.#database.exec('PRAGMA incremental_vacuum')
  }

  #transaction<T>(begin: 'BEGIN' | 'BEGIN IMMEDIATE', work: () => T): T {
    return this.#statements.transaction(begin, () => {
      this.#followOtherProcesses()
      return work()
    })
  }

  /** The paths that other processes have put in or taken out since this was last called. */
  takeForeignChanges(): string[] {
    return this.#foreignChanges.splice(0)
  }

  #followOtherProcesses(): void {
    const version = this.#sql('PRAGMA data_version').get()!.data_version
    if (version === this.#dataVersion) return
    this.#dataVersion = version
    this.#forgetPostings()
    const { catalog } = this
    const fresh = this.#sql('SELECT * FROM notes WHERE id > ? ORDER BY id')
    fresh.setReturnArrays(true)
    for (const row of fresh.iterate(catalog.lastId) as Iterable<unknown> as Iterable<EntryRow>) {
      catalog.put(row)
      this.#foreignChanges.push(row[1])
    }
    if (this.#sql('SELECT count(*) AS count FROM notes').get()!.count === catalog.files.size) return
    const kept = new Set(this.#integers('SELECT json_group_array(id) AS list FROM notes'))
    for (const { id, path } of catalog.files.values()) {
      if (kept.has(id)) continue
      catalog.remove(path)
      this.#foreignChanges.push(path)
    }
  }

  #delete({ id, path }: Entry): void {
    for (const table of ['notes', 'outlines', 'texts', 'filters'])
      this.#sql(`DELETE FROM ${table} WHERE id = ?`).run(id)
    this.#sql('DELETE FROM postings WHERE rowid BETWEEN ? AND ?').run(BigInt(id * SLOTS), BigInt((id + 1) * SLOTS - 1))
    this.catalog.remove(path)
  }

  #insert({ path, stamp, content, problem }: NoteRecord): void {
    const row = [
      path,
      stamp.size,
      stamp.mtimeMs,
      stamp.ctimeMs,
      content?.length ?? 0,
      content?.day ?? 0,
      problem ?? null,
    ] as const
    const id = Number(this.#sql('INSERT INTO notes VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)').run(...row).lastInsertRowid)
    this.catalog.put([id, ...row])
    if (!content) return
    this.#sql('INSERT INTO outlines VALUES (?, ?)').run(id, content.outline)
    if (content.text) this.#sql('INSERT INTO texts VALUES (?, ?)').run(id, content.text)
    this.#sql('INSERT INTO filters VALUES (?, ?)').run(id, content.filter)
    const insertRow = this.#sql('INSERT INTO postings (rowid, terms) VALUES (?, ?)')
    for (const [slot, terms] of content.rows.entries()) if (terms) insertRow.run(BigInt(id * SLOTS + slot), terms)
  }

  /** One JSON array crosses from SQLite many times faster than its rows would. */
  #integers(source: string, ...parameters: string[]): number[] {
    return JSON.parse(this.#sql(source).get(...parameters)!.list as string)
  }

  /** The ascending rowids (see `slots.ts`) that hold `term`, or with `asPrefix` any term that starts with it. */
  postings(term: string, asPrefix = false): readonly number[] {
    const match = `"${term.replaceAll('"', '""')}"${asPrefix ? '*' : ''}`
    const remembered = this.#postings.get(match)
    if (remembered) return remembered
    const rowids = this.#integers('SELECT json_group_array(rowid) AS list FROM postings(?)', match)
    if (rowids.length < MIN_REMEMBERED_LIST) return rowids
    if (this.#postingCount + rowids.length > MAX_REMEMBERED_POSTINGS) this.#forgetPostings()
    this.#postingCount += rowids.length
    this.#postings.set(match, rowids)
    return rowids
  }

  #forgetPostings(): void {
    this.#postings.clear()
    this.#postingCount = 0
  }

  /** The ids of the notes that hold `term`. */
  holderIds(term: string): Set<number> {
    return new Set(this.postings(term).map((rowid) => rowid >>> SLOT_BITS))
  }

  /** The notes that have `key` (see `keys.ts`). */
  holders(key: string): Entry[] {
    return this.postings(key).map((rowid) => this.catalog.byId[rowid >>> SLOT_BITS]!)
  }

  /** In order. Some may belong only to notes that are gone. */
  termsStarting(start: string): string[] {
    const rows = this.#sql('SELECT term FROM vocabulary WHERE term > ? AND term < ?').all(start, `${start}\u{10ffff}`)
    return rows.map(({ term }) => term as string)
  }

  /** Those of the `terms`, in the letters a to z, that some note holds. */
  heldAmong(terms: readonly string[]): string[] {
    return this.#sql('SELECT value FROM json_each(?) WHERE EXISTS (SELECT 1 FROM postings(value))')
      .all(JSON.stringify(terms))
      .map(({ value }) => value as string)
  }

  /** `undefined` if the entry has been replaced since. */
  outline({ id }: Entry): Outline | undefined {
    const row = this.#sql('SELECT json FROM outlines WHERE id = ?').get(id)
    return row && JSON.parse(row.json as string)
  }

  /** The text that was extracted from a document. */
  text({ id }: Entry): string {
    return (this.#sql('SELECT text FROM texts WHERE id = ?').get(id)?.text as string | undefined) ?? ''
  }

  /** The note's Bloom filter (see `grams.ts`). */
  filter(entry: Entry): Uint8Array {
    if (entry.filter) return entry.filter
    const bits = this.#sql('SELECT bits FROM filters WHERE id = ?').get(entry.id)!.bits as Uint8Array
    this.catalog.keepFilter(entry, bits)
    return bits
  }

  bytes(): number {
    return this.#sql('SELECT page_count * page_size AS bytes FROM pragma_page_count, pragma_page_size').get()!
      .bytes as number
  }

  close(): void {
    this.#database.close()
  }
}
