export interface Heading {
  /** From 1. */
  readonly line: number
  readonly level: number
  readonly text: string
}

/** What the index keeps of a note in order to describe it. */
export interface Outline {
  readonly title: string
  /** The file's name, the title and the aliases. */
  readonly names: readonly string[]
  readonly headings: readonly Heading[]
}

export interface ParsedNote {
  readonly outline: Outline
  readonly tags: readonly string[]
}
