import { coded } from './call.ts'
import { SearchError } from './errors.ts'
import type { NotesProvider, SearchProvider } from './types.ts'

type Providers = ReadonlyMap<string, SearchProvider>

function idsOf(providers: Iterable<SearchProvider>): string {
  return Array.from(providers, ({ id }) => `"${id}"`)
    .sort()
    .join(', ')
}

function isAvailable(provider: SearchProvider): boolean {
  try {
    return provider.available()
  } catch (error) {
    throw coded(provider.id, error)
  }
}

function named(providers: Providers, id: string): SearchProvider {
  const provider = providers.get(id)
  if (!provider) {
    throw new SearchError(
      `Search provider "${id}" is not registered (registered: ${idsOf(providers.values()) || 'none'}). Correct the id, or add that provider to the profile.`,
      'SEARCH_PROVIDER_CONFIGURED_MISSING',
    )
  }
  if (!isAvailable(provider)) {
    throw new SearchError(
      `Search provider "${id}" is registered but not set up. Complete its configuration.`,
      'SEARCH_PROVIDER_CONFIGURED_UNAVAILABLE',
    )
  }
  return provider
}

function onlyUsable<Provider extends SearchProvider>(candidates: Provider[], kind: string): Provider {
  const usable = candidates.filter(isAvailable)
  const [only] = usable
  if (!only) {
    throw new SearchError(
      `No ${kind} provider is available. Ask the user to enable one in the DSH profile, such as @dsh-search/provider-local-notes.`,
      'SEARCH_PROVIDER_UNAVAILABLE',
    )
  }
  if (usable.length > 1) {
    throw new SearchError(
      `Several ${kind} providers are available (${idsOf(usable)}). Name the one to use in the tool's configuration.`,
      'SEARCH_PROVIDER_AMBIGUOUS',
    )
  }
  return only
}

export function holdsNotes(provider: SearchProvider): provider is NotesProvider {
  return 'kind' in provider && provider.kind === 'notes'
}

/** The provider named `id`, else the only usable one. Load order never matters. */
export function selectProvider(providers: Providers, id?: string): SearchProvider {
  return id === undefined ? onlyUsable([...providers.values()], 'search') : named(providers, id)
}

/** As `selectProvider`, among providers of notes. */
export function selectNotesProvider(providers: Providers, id?: string): NotesProvider {
  if (id === undefined) return onlyUsable([...providers.values()].filter(holdsNotes), 'notes')
  const provider = named(providers, id)
  if (holdsNotes(provider)) return provider
  throw new SearchError(`Search provider "${id}" holds no notes. Name a notes provider.`, 'SEARCH_UNSUPPORTED')
}
