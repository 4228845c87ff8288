export interface IndexOptions {
  /** The absolute path of the folder of notes. It may be a symlink, and may appear later. */
  readonly root: string
  /** Where indexes are kept. If it cannot be written, or lies inside the root, the index is kept in memory. */
  readonly indexDir: string
  /** Globs of paths below the root to leave out. */
  readonly exclude?: readonly string[]
}

/** Turns texts into vectors whose cosine says how alike their meanings are. */
export interface Embedder {
  /** Names the model, and whatever else shapes the vectors of notes. */
  readonly id: string
  /** A vector for each text, all of one length, or `undefined` for a text that is refused. A rejection's message is shown. */
  embed(texts: readonly string[], use: 'query' | 'document'): Promise<(Float32Array | undefined)[]>
}

/** A note must pass all of them. Letter case does not matter. */
export interface Filters {
  readonly folder?: string
  readonly tags?: readonly string[]
  /** Each `key` or `key=value`. */
  readonly properties?: readonly string[]
  /** `YYYY-MM-DD`, inclusive. */
  readonly after?: string
  readonly before?: string
}

export interface Query {
  readonly filters?: Filters
  readonly query: string
  readonly limit: number
  readonly offset?: number
  readonly mode?: 'ranked' | 'exact'
}

/** `[start, end)` in UTF-16 code units. */
export type Span = readonly [number, number]

export interface Hit {
  /** Below the root, with `/`, spelled as on disk. */
  readonly path: string
  /** From 1. Line 0 is the path. */
  readonly line: number
  readonly snippet: string
  readonly highlights: readonly Span[]
  readonly title: string
  readonly heading?: string
  /** In a PDF, from 1. */
  readonly page?: number
  /** Absent when the note holds the whole query. */
  readonly match?: 'partial' | 'weak' | 'meaning'
}

export interface Page {
  readonly hits: readonly Hit[]
  readonly total: number
  readonly notices?: readonly string[]
}

export interface Skipped {
  readonly path: string
  readonly reason: string
}

/** The first few files that could not be searched, and how many there are. Absent when there are none. */
export interface SkippedSummary {
  readonly skipped?: readonly Skipped[]
  readonly skippedCount?: number
}

export type Answer = Page & SkippedSummary

export interface ListQuery extends Pick<Query, 'filters' | 'limit' | 'offset'> {
  readonly tasks?: 'open' | 'done'
  /** `date`, newest first, by default. */
  readonly sort?: 'date' | 'path'
}

export interface Summary {
  readonly path: string
  readonly title: string
  readonly date: string
  readonly tags: readonly string[]
  readonly tasks?: readonly { readonly line: number; readonly text: string }[]
  readonly taskCount?: number
}

export interface Listing extends SkippedSummary {
  readonly notes: readonly Summary[]
  readonly total: number
  readonly notices?: readonly string[]
}

/** Both from 1. */
export interface Position {
  readonly line: number
  readonly column?: number
}

export interface ReadQuery extends Partial<Position> {
  /** A path, title, alias or `[[wikilink]]`, with an optional `#heading`. */
  readonly note: string
  /** In lines, and in characters. */
  readonly limit?: number
  readonly maxLength?: number
}

export interface Excerpt extends Position {
  readonly path: string
  readonly title: string
  readonly text: string
  /** In a PDF: the page that the text starts on, and each later one, with the line where it begins. */
  readonly pages?: readonly { readonly page: number; readonly line: number }[]
  readonly totalLines: number
  readonly next?: Position
  readonly links: readonly string[]
  readonly backlinks: readonly string[]
}

export interface WholeNote {
  readonly path: string
  /** A hash of all that follows. */
  readonly version: string
  readonly title: string
  readonly tags: readonly string[]
  /** The note's own date, never its file's. */
  readonly date?: string
  readonly text: string
}

export interface Inventory {
  readonly notes: readonly { readonly path: string; readonly version: string; readonly length: number }[]
  readonly skipped: readonly Skipped[]
}

export interface Progress {
  /** Absent while files are read. */
  readonly stage?: 'embedding'
  /** Files read, of those that need it, or pieces of notes embedded, of all. */
  readonly done: number
  readonly total: number
}

export interface Status {
  /** The real path of the folder. */
  readonly root: string
  readonly notes: number
  readonly skipped: readonly Skipped[]
  /** The index's file. Absent if it is kept in memory, and then a notice says why. */
  readonly location?: string
  readonly bytes: number
  readonly freshness: 'watch' | 'walk'
  readonly notices?: readonly string[]
}
