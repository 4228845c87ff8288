import type { Heading } from '../parse/types.ts'

/** A document as plain text, a paragraph to a line. */
export interface Extracted {
  readonly lines: readonly string[]
  readonly headings: readonly Heading[]
  /** The first line of each page, if it has fixed pages. */
  readonly pages?: readonly number[]
}

/** Far above a book with pictures. */
export const MAX_DOCUMENT_MB = 200
/** What reading one document may take. A small file can unpack to any size, and can keep a parser busy for ever. */
export const MAX_MEMORY_MB = 1000
export const MAX_SECONDS = 120

export const TOO_LARGE_UNPACKED = `unpacks to more than the limit of ${MAX_MEMORY_MB} MB; split it`
