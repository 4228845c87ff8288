import { addAbortListener } from 'node:events'
import { NotesError } from './errors.ts'
import { spawn, type Thread } from './thread/channel.ts'
import type { EngineApi, EngineData, Input, Operation, Output } from './thread/engine-worker.ts'
import type {
  Answer,
  Embedder,
  Excerpt,
  IndexOptions,
  Inventory,
  Listing,
  ListQuery,
  Progress,
  Query,
  ReadQuery,
  Status,
  WholeNote,
} from './types.ts'

const PROGRESS_INTERVAL_MS = 200

/**
 * An index of one folder of notes, kept by a worker thread. Indexing starts at once, and keeps no process alive unless
 * a call waits for it. Every call sees every edit that finished before it. A call rejects with a `NotesError`, or
 * with its signal's reason as soon as that aborts.
 */
export class NotesIndex {
  readonly #options: IndexOptions
  readonly #embedder?: Embedder
  #thread: Thread<EngineApi>
  #lastId = 0
  #waiting = 0
  #isClosed = false

  /** With an `embedder`, ranked search also finds notes by meaning. */
  constructor(options: IndexOptions, embedder?: Embedder) {
    this.#embedder = embedder
    this.#options = options
    this.#thread = this.#spawn()
  }

  search(query: Query, signal?: AbortSignal): Promise<Answer> {
    return this.#call('search', query, signal)
  }

  list(query: ListQuery, signal?: AbortSignal): Promise<Listing> {
    return this.#call('list', query, signal)
  }

  read(query: ReadQuery, signal?: AbortSignal): Promise<Excerpt> {
    return this.#call('read', query, signal)
  }

  /** Every note and every skipped file. It reads all the notes. */
  versions(signal?: AbortSignal): Promise<Inventory> {
    return this.#call('versions', undefined, signal)
  }

  /** Those of the notes at exactly these paths that can be read. */
  readMany(paths: readonly string[], signal?: AbortSignal): Promise<WholeNote[]> {
    return this.#call('readMany', paths, signal)
  }

  /** Waits until the index is complete, and embedded as far as can be. A stop pauses indexing until a call next needs it. */
  async index(
    { rebuild, onProgress }: { readonly rebuild?: boolean; readonly onProgress?: (progress: Progress) => void } = {},
    signal?: AbortSignal,
  ): Promise<Status> {
    let isRunning = true
    const report = async (): Promise<void> => {
      const progress = await this.#send('progress', undefined)
      if (isRunning && progress.total > 0) onProgress?.(progress)
    }
    const timer = setInterval(() => report().catch(() => {}), PROGRESS_INTERVAL_MS)
    try {
      return await this.#call('index', { rebuild }, signal)
    } finally {
      isRunning = false
      clearInterval(timer)
    }
  }

  /** Ends the worker, with its files and watchers. Calls in flight reject. */
  async close(): Promise<void> {
    this.#isClosed = true
    await this.#thread.worker.terminate()
  }

  #spawn(): Thread<EngineApi> {
    const embedder = this.#embedder
    const data: EngineData = { options: this.#options, embedderId: embedder?.id }
    const thread = spawn<EngineApi>('engine', data, { embed: embedder?.embed.bind(embedder) })
    if (this.#waiting === 0) thread.worker.unref()
    return thread
  }

  async #call<Name extends Operation>(name: Name, input: Input<Name>, signal?: AbortSignal): Promise<Output<Name>> {
    this.#waiting++
    this.#thread.worker.ref()
    try {
      const { remote } = this.#liveThread()
      return await this.#send(name, input, signal).catch((error: unknown) => {
        // Commits are atomic, so a new worker carries on where a dead one stopped.
        if (remote.$closed) return this.#send(name, input, signal)
        throw error
      })
    } finally {
      if (--this.#waiting === 0 && !this.#isClosed) this.#thread.worker.unref()
    }
  }

  #liveThread(): Thread<EngineApi> {
    if (this.#isClosed) throw new Error('the index was closed during the call; try again')
    if (this.#thread.remote.$closed) this.#thread = this.#spawn()
    return this.#thread
  }

  #send<Name extends Operation>(name: Name, input: Input<Name>, signal?: AbortSignal): Promise<Output<Name>> {
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted()
      const { remote } = this.#liveThread()
      const id = ++this.#lastId
      const stop = (): void => {
        reject(signal!.reason)
        remote.stop(id).catch(() => {})
      }
      const listener = signal && addAbortListener(signal, stop)
      remote
        .run(id, name, input)
        .then((outcome) => {
          if ('value' in outcome) resolve(outcome.value as Output<Name>)
          else reject(new NotesError(outcome.message, outcome.code))
        }, reject)
        .finally(() => listener?.[Symbol.dispose]())
    })
  }
}
