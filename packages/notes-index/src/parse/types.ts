/** Enough to tell a heading from its neighbours. */
export const MAX_HEADING_LENGTH = 300

export interface Heading {
  /** From 1. */
  readonly line: number
  readonly level: number
  readonly text: string
}

export type TaskState = 'open' | 'done'

/** What the index keeps of a note in order to describe it. */
export interface Outline {
  readonly title: string
  /** The file's name, the title and the aliases. */
  readonly names: readonly string[]
  readonly headings: readonly Heading[]
  /** In a PDF: the first line of each page. */
  readonly pages?: readonly number[]
  /** Folded, without `#`. */
  readonly tags: readonly string[]
  /** The targets of `[[wikilinks]]` and of local Markdown links, without label or heading. */
  readonly wikilinks: readonly string[]
  readonly links: readonly string[]
  /** Line numbers. */
  readonly tasks: Readonly<Record<TaskState, readonly number[]>>
  /** A date that the note gives and that cannot be read as one day, if it gives no other. */
  readonly unclearDate?: string
}

/** Values by folded key. Each is as typed: `1848` and `2023-02-14` stay text. */
export type Properties = ReadonlyMap<string, readonly string[]>

export interface ParsedNote {
  readonly outline: Outline
  readonly properties: Properties
  /** As the number YYYYMMDD, or 0 if the note gives none. */
  readonly day: number
}
