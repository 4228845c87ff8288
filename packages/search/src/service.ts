import { type Context, Service } from '@deepseek-ai/cordis'
import { callProvider } from './call.ts'
import { SearchError } from './errors.ts'
import { checkFeatures, checkRequest } from './request.ts'
import { selectNotesProvider, selectProvider } from './select.ts'
import type { CallOptions, NoteSearchResult, SearchProvider, SearchRequest, SearchResult } from './types.ts'

declare module '@deepseek-ai/cordis' {
  interface Context {
    search: SearchService
  }
}

/** `ctx.search`: providers register here, and consumers call it. Every rejection is a `SearchError`. */
export class SearchService extends Service {
  private readonly providers = new Map<string, SearchProvider>()

  constructor(ctx: Context) {
    super(ctx, 'search')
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
      return () => void providers.delete(provider.id)
    })
    return () => void dispose()
  }

  /** Searches one provider. */
  async search(request: SearchRequest, { provider, signal }: CallOptions = {}): Promise<SearchResult> {
    checkRequest(request)
    return searchOne(selectProvider(this.providers, provider), request, signal)
  }

  /** Searches one provider of notes. Providers of other kinds do not make the choice ambiguous. */
  async searchNotes(request: SearchRequest, { provider, signal }: CallOptions = {}): Promise<NoteSearchResult> {
    checkRequest(request)
    return searchOne<NoteSearchResult>(selectNotesProvider(this.providers, provider), request, signal)
  }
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
