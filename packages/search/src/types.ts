import type { SearchErrorCode } from './errors.ts'

export interface SearchRequest {
  /** Plain text. No character is an operator. */
  readonly query: string
  /** The most hits to return. */
  readonly limit: number
  /** Hits to pass over. Above 0 it needs the `offset` feature. */
  readonly offset?: number
  /** `ranked` by default. `exact` finds every line that holds the query, and needs the `exact` feature. */
  readonly mode?: 'ranked' | 'exact'
}

/** The parts of a request that a provider must declare before it is sent them. */
export type SearchFeature = 'exact' | 'offset'

/** What the source really gave: no field is invented. */
export interface SearchHit {
  /** For a note, a `file:` URL that ends in `#L<line>`. */
  readonly url: string
  readonly title?: string
  readonly snippet?: string
  /** `[start, end)` offsets of the matches in `snippet`, ascending. */
  readonly highlights?: readonly (readonly [number, number])[]
  /** An ISO 8601 date or time. */
  readonly publishedAt?: string
  /** A note's path below its root, with `/`, spelled as on disk. */
  readonly path?: string
  /** From 1. Line 0 is a hit in the path. */
  readonly line?: number
  /** The trail of headings above the line, joined by ` > `. */
  readonly heading?: string
  /** Absent when the whole query matched. `partial`: some of its words. `weak`: single characters only. */
  readonly match?: 'partial' | 'weak'
}

export interface NoteHit extends SearchHit {
  readonly path: string
  readonly line: number
  readonly snippet: string
}

export interface SkippedFile {
  readonly path: string
  readonly reason: string
}

export interface SearchResult<Hit extends SearchHit = SearchHit> {
  /** Best first; in `exact` mode, in path and line order. */
  readonly hits: readonly Hit[]
  /** Whether more hits follow these. */
  readonly truncated: boolean
  /** The length of the whole list, if the source knows it. */
  readonly total?: number
  /** The first 20 files that could not be searched, and how many there are. */
  readonly skipped?: readonly SkippedFile[]
  readonly skippedCount?: number
  /** Sentences that the reader needs in order to judge the hits, such as a corrected typo. */
  readonly notices?: readonly string[]
}

export interface NoteSearchResult extends SearchResult<NoteHit> {
  readonly total: number
}

export interface SearchProvider {
  readonly id: string
  /** The registry refuses a request that uses a feature not listed here. */
  readonly features?: readonly SearchFeature[]
  /** Whether it is set up. Cheap, and never uses the network. When the answer changes, emit `search/change`. */
  available(): boolean
  /** Rejects with a `SearchError`. Stops its work when `signal` aborts. */
  search(request: SearchRequest, signal?: AbortSignal): Promise<SearchResult>
}

/** A provider whose hits are lines of notes. The note tools choose among these alone. */
export interface NotesProvider extends SearchProvider {
  readonly kind: 'notes'
  search(request: SearchRequest, signal?: AbortSignal): Promise<NoteSearchResult>
}

export interface CallOptions {
  /** The provider's id. Without it, the only usable provider is chosen. */
  readonly provider?: string
  readonly signal?: AbortSignal
}

export interface SourcesOptions {
  /** The ids to search at once. Without any, the only usable provider is chosen. */
  readonly providers?: readonly string[]
  /** How long the slowest of several sources may hold up the others. A lone source has only its own timeout. */
  readonly deadlineMs?: number
  readonly signal?: AbortSignal
}

/** `source` is the id of the provider that it came from. */
export type Sourced<Item> = Item & { readonly source: string }

export type SourceFailure = Sourced<{ readonly code: SearchErrorCode; readonly message: string }>

export interface FusedResult {
  /** Best first, each URL once. */
  readonly hits: readonly Sourced<SearchHit>[]
  readonly truncated: boolean
  /** The sources that did not answer. Never all of them: that is a rejection. */
  readonly failures: readonly SourceFailure[]
  readonly skipped: readonly Sourced<SkippedFile>[]
  readonly skippedCount: number
  /** Each begins with its source's id. */
  readonly notices: readonly string[]
}
