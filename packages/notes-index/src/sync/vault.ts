import { setImmediate } from 'node:timers/promises'
import { readText } from '../read/text.ts'
import { byPath, type Entry } from '../store/catalog.ts'
import type { Home } from '../store/home.ts'
import type { NoteRecord, Store } from '../store/store.ts'
import type { Skipped } from '../types.ts'
import type { Exclusion } from '../walk/scope.ts'
import { type Changes, Surveyor } from './survey.ts'

/** Files to a commit: a stopped run loses no more than this. */
const BATCH_FILES = 1000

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
    if (removed.length > 0) this.store.write(removed, [])
    if (changed.length === 0) return
    // The parsers are slow to load, and most processes find nothing changed.
    const { recordOf } = await import('./record.ts')
    for (let done = 0; done < changed.length; done += BATCH_FILES) {
      this.progress = { done, total: changed.length }
      const paths = changed.slice(done, done + BATCH_FILES)
      const records: NoteRecord[] = []
      for (const path of paths) {
        const record = recordOf(this.root, path)
        if ('stamp' in record) records.push(record)
        else if (record.reason) this.#surveyor.problems.set(path, record.reason)
      }
      this.store.write(paths, records)
      await setImmediate()
    }
  }

  /** The note as it is now. One that has just vanished has no text; the next update removes it. */
  text({ path }: Entry): string {
    try {
      return readText(`${this.root}/${path}`).text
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
