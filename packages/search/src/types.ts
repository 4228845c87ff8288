import type { SearchErrorCode } from './errors.ts'

/** A note must pass all of them. Letter case does not matter. */
export interface NoteFilters {
  /** Below the root. It includes its subfolders. */
  readonly folder?: string
  /** With or without `#`. A nested tag matches its parent. */
  readonly tags?: readonly string[]
  /** Each `key` or `key=value`. */
  readonly properties?: readonly string[]
  /** `YYYY-MM-DD`, inclusive. */
  readonly after?: string
  readonly before?: string
}

export interface SearchRequest {
  /** Plain text. No character is an operator. */
  readonly query: string
  /** The most hits to return. */
  readonly limit: number
  /** Hits to pass over. Above 0 it needs the `offset` feature. */
  readonly offset?: number
  /** `ranked` by default. `exact` finds every line that holds the query, and needs the `exact` feature. */
  readonly mode?: 'ranked' | 'exact'
  /** Needs the `filters` feature. */
  readonly filters?: NoteFilters
}

/** The parts of a request that a provider must declare before it is sent them. */
export type SearchFeature = 'exact' | 'offset' | 'filters'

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
  /** The page of a PDF that the line is on, from 1. */
  readonly page?: number
  /** The trail of headings above the line, joined by ` > `. */
  readonly heading?: string
  /** Absent when the whole query matched. `partial`: some words. `weak`: single characters. `meaning`: no word. */
  readonly match?: 'partial' | 'weak' | 'meaning'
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

/** What qualifies an answer. */
export interface Remarks {
  /** The first 20 files that could not be searched, and how many there are. */
  readonly skipped?: readonly SkippedFile[]
  readonly skippedCount?: number
  /** Sentences that the reader needs in order to judge the answer, such as a corrected typo. */
  readonly notices?: readonly string[]
}

export interface SearchResult<Hit extends SearchHit = SearchHit> extends Remarks {
  /** Best first; in `exact` mode, in path and line order. */
  readonly hits: readonly Hit[]
  /** Whether more hits follow these. */
  readonly truncated: boolean
  /** The length of the whole list, if the source knows it. */
  readonly total?: number
}

export interface NoteSearchResult extends SearchResult<NoteHit> {
  readonly total: number
}

export interface ListRequest {
  readonly filters?: NoteFilters
  /** Only notes that have a task in this state. */
  readonly tasks?: 'open' | 'done'
  /** `date`, newest first, by default. */
  readonly sort?: 'date' | 'path'
  readonly limit: number
  readonly offset?: number
}

export interface NoteSummary {
  readonly path: string
  readonly url: string
  readonly title: string
  /** `YYYY-MM-DD`. */
  readonly date: string
  /** In lower case, without `#`. */
  readonly tags: readonly string[]
  /** If tasks were asked for: the note's first 20 in that state, and how many it has. */
  readonly tasks?: readonly { readonly line: number; readonly text: string }[]
  readonly taskCount?: number
}

export interface NoteList extends Remarks {
  readonly notes: readonly NoteSummary[]
  readonly total: number
}

/** Both count from 1, in the whole note. Without `column`, the start of the line. */
export interface Position {
  readonly line: number
  readonly column?: number
}

/** Reading starts at the position if one is given, else at the start of the note or section. */
export interface ReadRequest extends Partial<Position> {
  /** A path, title, alias or `[[wikilink]]`. With `#heading`, only that section is read. */
  readonly note: string
  /** The most lines, and the most characters, to return. Text is cut inside a line only if that line alone is too long. */
  readonly limit?: number
  readonly maxLength?: number
}

export interface NoteText extends Position {
  readonly path: string
  readonly url: string
  readonly title: string
  /** From the position on, with `\n` line ends. */
  readonly text: string
  /** In a PDF: the page that the text starts on, and each later one, with the line where it begins. */
  readonly pages?: readonly { readonly page: number; readonly line: number }[]
  readonly totalLines: number
  /** Where to go on, if the note or section has more. */
  readonly next?: Position
  /** The paths of the notes that this one links to, and that link to it. */
  readonly links: readonly string[]
  readonly backlinks: readonly string[]
}

export interface NoteVersion {
  readonly path: string
  /** Changes whenever the `WholeNote` does. A copy of the note elsewhere, or a `touch`, leaves it the same. */
  readonly version: string
  /** Of the text, in characters. */
  readonly length: number
}

/** All that a provider held at one moment. A note is gone only if neither list has its path, or a folder above it. */
export interface NoteInventory {
  readonly notes: readonly NoteVersion[]
  /** Every file or folder that could not be read. */
  readonly skipped: readonly SkippedFile[]
}

export interface WholeNote extends Omit<NoteVersion, 'length'>, Pick<NoteSummary, 'title' | 'tags'> {
  /** `YYYY-MM-DD`, if the note itself gives one: never the time of its file. */
  readonly date?: string
  readonly text: string
}

/** For a consumer that copies all the notes. */
export interface BulkAccess {
  versions(signal?: AbortSignal): Promise<NoteInventory>
  /** The notes at exactly these paths. One that is gone or cannot be read is left out, never returned empty. */
  read(paths: readonly string[], signal?: AbortSignal): Promise<readonly WholeNote[]>
}

export interface IndexProgress {
  /** Absent while files are read. */
  readonly stage?: 'embedding'
  /** Files read, of those that need it, or pieces of notes embedded, of all. */
  readonly done: number
  readonly total: number
}

export interface IndexRequest {
  /** Throw the index away first. */
  readonly rebuild?: boolean
  /** Called a few times a second while there is work. */
  readonly onProgress?: (progress: IndexProgress) => void
}

export interface IndexStatus {
  /** The absolute path of the notes. */
  readonly root: string
  /** How many notes can be searched. */
  readonly notes: number
  /** Every file that cannot. */
  readonly skipped: readonly SkippedFile[]
  /** The index's file. Absent if it is kept in memory, and then a notice says why. */
  readonly location?: string
  readonly bytes: number
  /** How edits are noticed. A `walk` compares every file on every call: as fresh as a `watch`, and slower. */
  readonly freshness: 'watch' | 'walk'
  readonly notices?: readonly string[]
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
  readonly bulk?: BulkAccess
  search(request: SearchRequest, signal?: AbortSignal): Promise<NoteSearchResult>
  list(request: ListRequest, signal?: AbortSignal): Promise<NoteList>
  /** Reads nothing that `search` would leave out. */
  read(request: ReadRequest, signal?: AbortSignal): Promise<NoteText>
  /** Waits until the index is complete. A stop pauses indexing until a call next needs it. */
  index(request: IndexRequest, signal?: AbortSignal): Promise<IndexStatus>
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
