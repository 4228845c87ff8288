import { DocumentQueue } from '../documents/queue.ts'
import { cannotRead, errno, isMissing } from '../errors.ts'
import { readText } from '../read/text.ts'
import { byPath, type Entry } from '../store/catalog.ts'
import type { Home } from '../store/home.ts'
import type { NoteRecord, Store } from '../store/store.ts'
import type { Progress, Skipped } from '../types.ts'
import { isDocument } from '../walk/file-names.ts'
import type { Exclusion } from '../walk/scope.ts'
import { recordBatches } from './batches.ts'
import type { Absence } from './record.ts'
import { type Changes, Surveyor } from './survey.ts'

/** An update of more than this many files, and of this share of the notes, is a bulk load. */
const BULK_FILES = 500
const BULK_SHARE = 0.2

interface Work extends Changes {
  /** Documents that have been read. They are not among `changed`. */
  readonly documents: readonly NoteRecord[]
}

/** A real folder and its open index. */
export class Vault {
  readonly root: string
  readonly home: Home
  readonly store: Store
  readonly documents: DocumentQueue
  progress: Progress = { done: 0, total: 0 }
  /** False until the first update has ended, while one is writing, and once closed. */
  isWhole = false
  readonly #surveyor: Surveyor
  /** The surveyor's problems as of the last finished update. Other calls answer while the next one gathers its own. */
  #problems: ReadonlyMap<string, string> = new Map()
  /** Reasons for the indexed notes whose last read failed. */
  readonly #unreadable = new Map<Entry, string>()

  constructor(root: string, home: Home, exclusions: readonly Exclusion[], onDocumentsReady: () => void) {
    this.documents = new DocumentQueue(root, onDocumentsReady)
    this.root = root
    this.home = home
    this.store = home.store
    this.#surveyor = new Surveyor(root, exclusions)
  }

  get isWatched(): boolean {
    return this.#surveyor.watcher.isReliable
  }

  /** Brings the index up to date with every edit that finished before the call. `checkpoint` may throw to stop it. */
  async update(checkpoint: () => void): Promise<void> {
    const { store } = this
    const work = await this.#survey()
    const total = work.changed.length
    // A seal that a dead writer left open is closed by the next holder of the lock.
    if (total + work.removed.length + work.documents.length > 0 || this.home.state() === 'open') {
      this.isWhole = false
      const { lastId } = store.catalog
      const othersDone = (): number => store.read(() => store.catalog.lastId - lastId)
      let waited = false
      await this.home.exclusively(
        async () => this.#apply(waited || othersDone() > 0 ? await this.#survey() : work, checkpoint),
        () => {
          checkpoint()
          waited = true
          this.progress = { done: Math.min(total, othersDone()), total }
        },
      )
    }
    this.#surveyor.settle()
    this.#problems = new Map(this.#surveyor.problems)
    for (const entry of this.#unreadable.keys()) {
      if (store.catalog.byId[entry.id]) this.text(entry)
      else this.#unreadable.delete(entry)
    }
    this.documents.settle()
    this.isWhole = true
    this.progress = { done: 0, total: 0 }
  }

  /** A changed document leaves the index at once, and is among the problems until it has been read again. */
  async #survey(): Promise<Work> {
    const { changed, removed } = await this.#surveyor.survey(this.store)
    const paths = changed.filter(isDocument)
    const documents = this.#recordsAmong(this.documents.exchange(paths))
    const outdated = paths.filter((path) => this.store.catalog.files.has(path))
    return { changed: changed.filter((path) => !isDocument(path)), removed: [...removed, ...outdated], documents }
  }

  /** The rest become problems. */
  #recordsAmong(batch: readonly (NoteRecord | Absence)[]): NoteRecord[] {
    const records: NoteRecord[] = []
    for (const record of batch) {
      if ('stamp' in record) records.push(record)
      else if (record.reason) this.#surveyor.problems.set(record.path, record.reason)
    }
    return records
  }

  async #apply({ changed, removed, documents }: Work, checkpoint: () => void): Promise<void> {
    const isBulk = changed.length + removed.length > Math.max(BULK_FILES, this.store.catalog.noteCount * BULK_SHARE)
    this.store.mergeAsWritten(!isBulk)
    if (removed.length + documents.length > 0) this.store.write(removed, documents)
    this.progress = { done: 0, total: changed.length }
    for await (const batch of recordBatches(this.root, changed)) {
      const records = this.#recordsAmong(batch)
      this.store.write(
        batch.map(({ path }) => path),
        records,
      )
      this.progress = { done: this.progress.done + batch.length, total: changed.length }
      checkpoint()
    }
    if (isBulk) this.store.compact()
  }

  /** The note as it is now. One that has just vanished has no text, nor has one that fails, which is then `skipped`. */
  text(entry: Entry): string {
    if (isDocument(entry.path)) return this.store.text(entry)
    try {
      const text = readText(`${this.root}/${entry.path}`)
      this.#unreadable.delete(entry)
      return text
    } catch (error) {
      if (errno(error) && !isMissing(error)) this.#unreadable.set(entry, cannotRead(error))
      return ''
    }
  }

  /** Everything that could not be searched, in path order. */
  skipped(): Skipped[] {
    const problems = new Map(this.#problems)
    for (const [{ path }, reason] of this.#unreadable) problems.set(path, reason)
    return [
      ...Array.from(this.store.catalog.unsearchable, ({ path, problem }) => ({ path, reason: problem! })),
      ...Array.from(problems, ([path, reason]) => ({ path, reason })),
    ].sort(byPath)
  }

  async close(deleteIndex: boolean): Promise<void> {
    this.isWhole = false
    this.documents.close()
    this.#surveyor.close()
    try {
      if (deleteIndex) await this.home.delete()
    } finally {
      this.store.close()
    }
  }
}
