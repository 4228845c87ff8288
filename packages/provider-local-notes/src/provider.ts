import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { type Embedder, type IndexOptions, NotesError, NotesIndex } from '@dsh-search/notes-index'
import {
  type BulkAccess,
  type IndexRequest,
  type IndexStatus,
  type ListRequest,
  type NoteList,
  type NoteSearchResult,
  type NotesProvider,
  type NoteText,
  type ReadRequest,
  SearchError,
  type SearchRequest,
} from '@dsh-search/search'
import type { Config } from './config.ts'

/** What to do about a folder that cannot be read, by where it was named. Advice for a weaker place would not work. */
const ROOT_ADVICE = {
  settings:
    "It is saved in DSH's settings. Ask the user to change or clear it in the web UI's Settings > Plugins, or in DSH's settings.yaml.",
  config:
    "Ask the user to correct `root` in the config of @dsh-search/provider-local-notes, or to name their folder of notes in the web UI's Settings > Plugins.",
  environment: "Ask the user to name their folder of notes in the web UI's Settings > Plugins, or in NOTES_ROOT.",
}

interface Folder {
  readonly root: string
  readonly index: NotesIndex
  /** How many calls are in flight. */
  calls: number
}

function noteUrl(root: string, path: string): string {
  return pathToFileURL(join(root, path)).href
}

/** A folder of notes. It is always available: a missing folder is an error that says how to name the right one. */
export class LocalNotesProvider implements NotesProvider {
  readonly kind = 'notes'
  readonly features = ['exact', 'offset', 'filters'] as const
  readonly bulk: BulkAccess = {
    versions: (signal) => this.#call(({ index }) => index.versions(signal)),
    read: (paths, signal) => this.#call(({ index }) => index.readMany(paths, signal)),
  }
  readonly id: string
  readonly #options: IndexOptions
  readonly #rootAdvice: string
  readonly #embedder?: Embedder
  /** The current folder, and earlier ones that still have calls in flight. */
  readonly #folders = new Map<string, Folder>()
  #savedRoot?: string
  #isClosed = false

  constructor({ id, root }: Config, options: IndexOptions, embedder?: Embedder) {
    this.id = id
    this.#rootAdvice = root ? ROOT_ADVICE.config : ROOT_ADVICE.environment
    this.#options = options
    this.#embedder = embedder
  }

  /** Starts to index `savedRoot`, or else the configured folder. Calls in flight finish in the folder they began in. */
  open(savedRoot?: string): void {
    if (this.#isClosed) return
    this.#savedRoot = savedRoot
    this.#current()
    this.#closeUnused()
  }

  available(): boolean {
    return true
  }

  search(request: SearchRequest, signal?: AbortSignal): Promise<NoteSearchResult> {
    return this.#call(async ({ root, index }) => {
      const answer = await index.search(request, signal)
      return {
        ...answer,
        hits: answer.hits.map((hit) => ({ ...hit, url: `${noteUrl(root, hit.path)}#L${hit.line}` })),
        truncated: (request.offset ?? 0) + answer.hits.length < answer.total,
      }
    })
  }

  list(request: ListRequest, signal?: AbortSignal): Promise<NoteList> {
    return this.#call(async ({ root, index }) => {
      const listing = await index.list(request, signal)
      return { ...listing, notes: listing.notes.map((note) => ({ ...note, url: noteUrl(root, note.path) })) }
    })
  }

  read(request: ReadRequest, signal?: AbortSignal): Promise<NoteText> {
    return this.#call(async ({ root, index }) => {
      const excerpt = await index.read(request, signal)
      return { ...excerpt, url: `${noteUrl(root, excerpt.path)}#L${excerpt.line}` }
    })
  }

  index(request: IndexRequest, signal?: AbortSignal): Promise<IndexStatus> {
    return this.#call(({ index }) => index.index(request, signal))
  }

  async close(): Promise<void> {
    this.#isClosed = true
    await Promise.all(Array.from(this.#folders.values(), ({ index }) => index.close()))
  }

  get #root(): string {
    return this.#savedRoot ?? this.#options.root
  }

  #current(): Folder {
    const root = this.#root
    const folder = this.#folders.get(root) ?? {
      root,
      index: new NotesIndex({ ...this.#options, root }, this.#embedder),
      calls: 0,
    }
    this.#folders.set(root, folder)
    return folder
  }

  #closeUnused(): void {
    for (const { root, index, calls } of this.#folders.values()) {
      if (root === this.#root || calls > 0) continue
      this.#folders.delete(root)
      void index.close()
    }
  }

  async #call<Value>(work: (folder: Folder) => Promise<Value>): Promise<Value> {
    const folder = this.#current()
    const advice = this.#savedRoot ? ROOT_ADVICE.settings : this.#rootAdvice
    folder.calls++
    try {
      return await work(folder)
    } catch (error) {
      if (!(error instanceof NotesError)) throw error
      const message = error.code === 'ROOT_UNAVAILABLE' ? `${error.message} ${advice}` : error.message
      throw new SearchError(message, `SEARCH_${error.code}`)
    } finally {
      folder.calls--
      this.#closeUnused()
    }
  }
}
