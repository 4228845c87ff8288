export interface IndexOptions {
  /** The absolute path of the folder of notes. It may be a symlink, and may appear later. */
  readonly root: string
  /** Where indexes are kept. If it cannot be written, or lies inside the root, the index is kept in memory. */
  readonly indexDir: string
  /** Globs of paths below the root to leave out. */
  readonly exclude?: readonly string[]
}

export interface Query {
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
  /** Absent when the note holds the whole query. */
  readonly match?: 'partial' | 'weak'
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
