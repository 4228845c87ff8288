import { type Context, Service } from '@deepseek-ai/cordis'
import { callProvider } from './call.ts'
import { capText } from './cap-text.ts'
import { refuseUnknownKeys } from './config-keys.ts'
import { SearchError } from './errors.ts'
import { fuse } from './fuse.ts'
import { gather } from './gather.ts'
import { checkedList, checkedRead, checkedSearch, checkFeatures } from './request.ts'
import { selectNotesProvider, selectProvider } from './select.ts'
import type {
  BulkAccess,
  CallOptions,
  FusedResult,
  IndexProgress,
  IndexRequest,
  IndexStatus,
  ListRequest,
  NoteInventory,
  NoteList,
  NoteSearchResult,
  NotesProvider,
  NoteText,
  ReadRequest,
  SearchProvider,
  SearchRequest,
  SearchResult,
  SourcesOptions,
  WholeNote,
} from './types.ts'

declare module '@deepseek-ai/cordis' {
  interface Context {
    search: SearchService
  }
  interface Events {
    /** A provider came or went, or the answer of its `available()` changed. */
    'search/change'(): void
    /** An `indexNotes` call has advanced. For those who show progress but call through a tool. */
    'search/index-progress'(progress: IndexProgress, provider: string): void
  }
}

/** `ctx.search`: providers register here, and consumers call it. Every rejection is a `SearchError`. */
export class SearchService extends Service {
  private readonly providers = new Map<string, SearchProvider>()

  constructor(ctx: Context) {
    super(ctx, 'search')
    refuseUnknownKeys(ctx)
  }

  /** Adds `provider` until the calling plugin is disposed of, or the returned function is called. */
  register(provider: SearchProvider): () => void {
    const { providers } = this
    if (providers.has(provider.id)) {
      throw new SearchError(
        `A search provider with the id "${provider.id}" is already registered. Give each provider its own id.`,
        'SEARCH_DUPLICATE_PROVIDER',
      )
    }
    const dispose = this.ctx.effect(() => {
      providers.set(provider.id, provider)
      return () => {
        providers.delete(provider.id)
        this.ctx.emit('search/change')
      }
    })
    this.ctx.emit('search/change')
    return () => void dispose()
  }

  /** The ids of the registered providers, set up or not. */
  providerIds(): string[] {
    return [...this.providers.keys()]
  }

  /** Whether `id` is registered and set up. One whose own check throws counts, so that a search reports the fault. */
  isAvailable(id: string): boolean {
    try {
      return this.providers.get(id)?.available() ?? false
    } catch {
      return true
    }
  }

  /** Searches one provider. */
  async search(request: SearchRequest, { provider, signal }: CallOptions = {}): Promise<SearchResult> {
    const checked = checkedSearch(request)
    return searchOne(selectProvider(this.providers, provider), checked, signal)
  }

  /** Searches the listed providers at once and fuses their hits. Rejects only if none of them answers. */
  async searchSources(
    { query, limit }: Pick<SearchRequest, 'query' | 'limit'>,
    { providers = [], ...options }: SourcesOptions = {},
  ): Promise<FusedResult> {
    const request = checkedSearch({ query, limit })
    const ids = providers.length > 0 ? [...new Set(providers)] : [selectProvider(this.providers).id]
    const { answers, failures } = await gather(
      ids,
      (provider, signal) => this.search(request, { provider, signal }),
      options,
    )
    return { ...fuse(answers, limit), failures }
  }

  /** Searches one provider of notes. Providers of other kinds do not make the choice ambiguous. */
  async searchNotes(request: SearchRequest, { provider, signal }: CallOptions = {}): Promise<NoteSearchResult> {
    const checked = checkedSearch(request)
    return searchOne<NoteSearchResult>(selectNotesProvider(this.providers, provider), checked, signal)
  }

  /** Lists the notes that pass the filters. The provider is chosen as for `searchNotes`. */
  async listNotes(request: ListRequest, { provider, signal }: CallOptions = {}): Promise<NoteList> {
    const checked = checkedList(request)
    const source = selectNotesProvider(this.providers, provider)
    checkFeatures(checked, source)
    return callProvider(source.id, signal, async () => {
      const list = await source.list(checked, signal)
      return { ...list, notes: list.notes.slice(0, checked.limit) }
    })
  }

  /** Reads a note, or a part of it. The provider is chosen as for `searchNotes`. */
  async readNote(request: ReadRequest, { provider, signal }: CallOptions = {}): Promise<NoteText> {
    const checked = checkedRead(request)
    const source = selectNotesProvider(this.providers, provider)
    return callProvider(source.id, signal, async () => capText(await source.read(checked, signal), checked))
  }

  /** The version of every note, in one snapshot. The provider is chosen as for `searchNotes`, and must have `bulk`. */
  async noteVersions({ provider, signal }: CallOptions = {}): Promise<NoteInventory> {
    const source = selectNotesProvider(this.providers, provider)
    return callProvider(source.id, signal, () => bulkOf(source).versions(signal))
  }

  /** Reads whole notes by the paths that `noteVersions` gave. Those that cannot be read now are left out. */
  async readNotes(paths: readonly string[], { provider, signal }: CallOptions = {}): Promise<readonly WholeNote[]> {
    const source = selectNotesProvider(this.providers, provider)
    return callProvider(source.id, signal, () => bulkOf(source).read(paths, signal))
  }

  /**
   * Waits until the index is complete, and reports on it. Until then, or until a stop, progress goes to `onProgress`
   * and to `search/index-progress`. The provider is chosen as for `searchNotes`.
   */
  async indexNotes(request: IndexRequest = {}, { provider, signal }: CallOptions = {}): Promise<IndexStatus> {
    const source = selectNotesProvider(this.providers, provider)
    const onProgress = (progress: IndexProgress): void => {
      if (signal?.aborted) return
      request.onProgress?.(progress)
      this.ctx.emit('search/index-progress', progress, source.id)
    }
    return callProvider(source.id, signal, () => source.index({ ...request, onProgress }, signal))
  }
}

function bulkOf({ id, bulk }: NotesProvider): BulkAccess {
  if (bulk) return bulk
  throw new SearchError(`Search provider "${id}" cannot hand over all its notes. Name another.`, 'SEARCH_UNSUPPORTED')
}

async function searchOne<Result extends SearchResult>(
  provider: { search(request: SearchRequest, signal?: AbortSignal): Promise<Result> } & SearchProvider,
  request: SearchRequest,
  signal?: AbortSignal,
): Promise<Result> {
  checkFeatures(request, provider)
  return callProvider(provider.id, signal, async () => {
    const result = await provider.search(request, signal)
    if (result.hits.length <= request.limit) return result
    return { ...result, hits: result.hits.slice(0, request.limit), truncated: true }
  })
}
