import { readText } from '../read/text.ts'
import { byPath, type Entry } from '../store/catalog.ts'
import type { Home } from '../store/home.ts'
import type { NoteRecord, Store } from '../store/store.ts'
import type { Skipped } from '../types.ts'
import type { Exclusion } from '../walk/scope.ts'
import { recordBatches } from './batches.ts'
import { type Changes, Surveyor } from './survey.ts'

/** An update of more than this many files, and of this share of the notes, is a bulk load. */
const BULK_FILES = 500
const BULK_SHARE = 0.2

export interface Progress {
  readonly done: number
  readonly total: number
}

/** A real folder and its open index. */
export class Vault {
  readonly root: string
  readonly home: Home
  readonly store: Store
  progress: Progress = { done: 0, total: 0 }
  readonly #surveyor: Surveyor

  constructor(root: string, home: Home, exclusions: readonly Exclusion[]) {
    this.root = root
    this.home = home
    this.store = home.store
    this.#surveyor = new Surveyor(root, exclusions)
  }

  /** Brings the index up to date with every edit that finished before the call. */
  async update(): Promise<void> {
    let changes = this.#survey()
    if (changes.changed.length + changes.removed.length === 0) return
    let waited = false
    await this.home.exclusively(
      async () => {
        if (waited) changes = this.#survey()
        await this.#apply(changes)
      },
      () => {
        waited = true
      },
    )
  }

  #survey(): Changes {
    return this.store.read(() => this.#surveyor.survey(this.store.catalog))
  }

  async #apply({ changed, removed }: Changes): Promise<void> {
    const isBulk = changed.length + removed.length > Math.max(BULK_FILES, this.store.catalog.noteCount * BULK_SHARE)
    this.store.mergeAsWritten(!isBulk)
    if (removed.length > 0) this.store.write(removed, [])
    this.progress = { done: 0, total: changed.length }
    for await (const batch of recordBatches(this.root, changed)) {
      const records: NoteRecord[] = []
      for (const record of batch) {
        if ('stamp' in record) records.push(record)
        else if (record.reason) this.#surveyor.problems.set(record.path, record.reason)
      }
      this.store.write(
        batch.map(({ path }) => path),
        records,
      )
      this.progress = { done: this.progress.done + batch.length, total: changed.length }
    }
    if (isBulk) this.store.compact()
  }

  /** The note as it is now. One that has just vanished has no text; the next update removes it. */
  text({ path }: Entry): string {
    try {
      return readText(`${this.root}/${path}`)
    } catch {
      return ''
    }
  }

  /** Everything that could not be searched, in path order. */
  skipped(): Skipped[] {
    return [
      ...Array.from(this.store.catalog.unsearchable, ({ path, problem }) => ({ path, reason: problem! })),
      ...Array.from(this.#surveyor.problems, ([path, reason]) => ({ path, reason })),
    ].sort(byPath)
  }

  async close(deleteIndex: boolean): Promise<void> {
    try {
      if (deleteIndex) await this.home.delete()
    } finally {
      this.store.close()
    }
  }
}
