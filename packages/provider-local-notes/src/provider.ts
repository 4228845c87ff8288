import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { type Embedder, type IndexOptions, NotesError, NotesIndex } from '@dsh-search/notes-index'
import {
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

const ROOT_ADVICE =
  'Ask the user to set NOTES_ROOT, or `root` in the config of @dsh-search/provider-local-notes, to their folder of notes.'

function rethrow(error: unknown): never {
  if (!(error instanceof NotesError)) throw error
  const message = error.code === 'ROOT_UNAVAILABLE' ? `${error.message} ${ROOT_ADVICE}` : error.message
  throw new SearchError(message, `SEARCH_${error.code}`)
}

/** A folder of notes. It is always available: a missing folder is an error that says how to name the right one. */
export class LocalNotesProvider implements NotesProvider {
  readonly kind = 'notes'
  readonly features = ['exact', 'offset', 'filters'] as const
  readonly id: string
  readonly #root: string
  readonly #index: NotesIndex

  constructor(id: string, options: IndexOptions, embedder?: Embedder) {
    this.id = id
    this.#root = options.root
    this.#index = new NotesIndex(options, embedder)
  }

  available(): boolean {
    return true
  }

  async search(request: SearchRequest, signal?: AbortSignal): Promise<NoteSearchResult> {
    const answer = await this.#index.search(request, signal).catch(rethrow)
    return {
      ...answer,
      hits: answer.hits.map((hit) => ({ ...hit, url: `${this.#url(hit.path)}#L${hit.line}` })),
      truncated: (request.offset ?? 0) + answer.hits.length < answer.total,
    }
  }

  async list(request: ListRequest, signal?: AbortSignal): Promise<NoteList> {
    const listing = await this.#index.list(request, signal).catch(rethrow)
    return { ...listing, notes: listing.notes.map((note) => ({ ...note, url: this.#url(note.path) })) }
  }

  async read(request: ReadRequest, signal?: AbortSignal): Promise<NoteText> {
    const excerpt = await this.#index.read(request, signal).catch(rethrow)
    return { ...excerpt, url: `${this.#url(excerpt.path)}#L${excerpt.line}` }
  }

  index(request: IndexRequest, signal?: AbortSignal): Promise<IndexStatus> {
    return this.#index.index(request, signal).catch(rethrow)
  }

  close(): Promise<void> {
    return this.#index.close()
  }

  #url(path: string): string {
    return pathToFileURL(join(this.#root, path)).href
  }
}
