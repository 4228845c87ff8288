import { listVersions, readMany } from './browse/bulk.ts'
import { listNotes } from './browse/list.ts'
import { readNote } from './browse/read.ts'
import { NotesError } from './errors.ts'
import type { Meaning } from './meaning/meaning.ts'
import { searchExact } from './rank/exact.ts'
import { searchRanked } from './rank/ranked.ts'
import { withNotices } from './select/notices.ts'
import { Keeper } from './sync/keeper.ts'
import type { Vault } from './sync/vault.ts'
import type {
  Answer,
  Excerpt,
  IndexOptions,
  Inventory,
  Listing,
  ListQuery,
  Progress,
  Query,
  ReadQuery,
  SkippedSummary,
  Status,
  WholeNote,
} from './types.ts'

/** A call that has waited this long for the index says how far it is. A first index of 100,000 notes takes less. */
const MAX_WAIT_MS = 60_000
/** Enough to show what kind of file is skipped. */
const MAX_SKIPPED_SHOWN = 20

function skippedSummary(vault: Vault): SkippedSummary {
  const skipped = vault.skipped()
  return skipped.length > 0 ? { skipped: skipped.slice(0, MAX_SKIPPED_SHOWN), skippedCount: skipped.length } : {}
}

function statusOf(vault: Vault): Status {
  const { file, reason } = vault.home
  return {
    root: vault.root,
    notes: vault.store.catalog.noteCount,
    skipped: vault.skipped(),
    bytes: vault.store.bytes(),
    freshness: vault.isWatched ? 'watch' : 'walk',
    ...(file
      ? { location: file }
      : { notices: [`The index is kept in memory and built anew by each process: ${reason}.`] }),
  }
}

/** The operations on one folder of notes. It blocks its thread, so it runs in a worker. */
export class Engine {
  readonly #keeper: Keeper
  readonly #meaning?: Meaning

  constructor(options: IndexOptions, meaning?: Meaning) {
    this.#meaning = meaning
    this.#keeper = new Keeper(options, (vault) => void meaning?.follow(vault))
  }

  async search(query: Query, signal: AbortSignal): Promise<Answer> {
    const isExact = query.mode === 'exact'
    const asked = isExact ? undefined : await this.#meaning?.ask(query.query)
    return this.#whenReady(async (vault) => {
      const { neighbours = [], notices = [] } = (asked && this.#meaning?.lookUp(vault, asked, query.filters)) ?? {}
      const page = await (isExact ? searchExact(vault, query, signal) : searchRanked(vault, query, neighbours, signal))
      return { ...withNotices(page, notices), ...skippedSummary(vault) }
    }, signal)
  }

  list(query: ListQuery, signal: AbortSignal): Promise<Listing> {
    return this.#whenReady((vault) => ({ ...listNotes(vault, query), ...skippedSummary(vault) }), signal)
  }

  read(query: ReadQuery, signal: AbortSignal): Promise<Excerpt> {
    return this.#whenReady((vault) => {
      const excerpt = readNote(vault, query)
      const failure = vault.skipped().find(({ path }) => path === excerpt.path)
      if (failure) throw new NotesError(`${failure.path} ${failure.reason}. Try again shortly.`, 'NOTE_NOT_FOUND')
      return excerpt
    }, signal)
  }

  versions(_: undefined, signal: AbortSignal): Promise<Inventory> {
    return this.#whenReady(listVersions, signal)
  }

  readMany(paths: readonly string[], signal: AbortSignal): Promise<WholeNote[]> {
    return this.#whenReady((vault) => readMany(vault, paths), signal)
  }

  /** Waits for as long as indexing takes. */
  async index({ rebuild }: { readonly rebuild?: boolean }, signal: AbortSignal): Promise<Status> {
    const meaning = this.#meaning
    signal.addEventListener('abort', () => {
      this.#keeper.pause()
      meaning?.pause()
    })
    if (rebuild) this.#keeper.discard()
    while (meaning && !(await this.#keeper.use((vault) => meaning.follow(vault), signal, true))) signal.throwIfAborted()
    return this.#keeper.use((vault) => withNotices(statusOf(vault), meaning?.coverage(vault) ?? []), signal, true)
  }

  progress(_: undefined, _signal: AbortSignal): Progress {
    const { progress } = this.#keeper
    return progress.total > 0 ? progress : (this.#meaning?.progress ?? progress)
  }

  #whenReady<T>(work: (vault: Vault) => T | Promise<T>, signal: AbortSignal): Promise<T> {
    return new Promise((resolve, reject) => {
      const timer = setTimeout(() => {
        const { done, total } = this.#keeper.progress
        const message = `The notes are still being indexed (${done} of ${total} files). Try again shortly.`
        reject(new NotesError(message, 'INDEX_BUILDING'))
      }, MAX_WAIT_MS)
      const start = (vault: Vault): T | Promise<T> => {
        clearTimeout(timer)
        return work(vault)
      }
      this.#keeper
        .use(start, signal)
        .then(resolve, reject)
        .finally(() => clearTimeout(timer))
    })
  }
}
