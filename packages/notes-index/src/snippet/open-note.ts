import type { Heading, Outline } from '../parse/types.ts'
import type { Entry } from '../store/catalog.ts'
import type { Vault } from '../sync/vault.ts'
import type { Hit, Span } from '../types.ts'
import { type Matcher, snippetOf } from './snippet.ts'

/** A matching line, and the span of its folded text that a snippet should show. */
export interface LineMatch {
  /** From 1. Line 0 is the path. */
  readonly line: number
  readonly focus: Span
}

export function trailAbove(headings: readonly Heading[], line: number): string {
  const trail: Heading[] = []
  for (const heading of headings) {
    if (heading.line > line) break
    while (trail.length > 0 && trail.at(-1)!.level >= heading.level) trail.pop()
    if (heading.line < line) trail.push(heading)
  }
  return trail.flatMap(({ text }) => text || []).join(' > ')
}

/** The page that a line of a PDF is on, as a field to spread. */
function pageAt(outline: Outline | undefined, line: number): { page?: number } {
  const page = 1 + (outline?.pages?.findLastIndex((first) => first <= line) ?? -1)
  return page > 0 ? { page } : {}
}

/** A note that has been read in order to find and quote its lines. */
export class OpenNote {
  /** The path and the text as one string, so that the path is line 0. */
  readonly source: string
  readonly #vault: Vault
  readonly #entry: Entry
  #lines?: string[]
  #outline?: Outline

  constructor(vault: Vault, entry: Entry) {
    this.source = `${entry.path.replaceAll('\n', ' ')}\n${vault.text(entry)}`
    this.#vault = vault
    this.#entry = entry
  }

  hit({ line, focus }: LineMatch, matcher: Matcher): Hit {
    const { path } = this.#entry
    this.#lines ??= this.source.split('\n')
    this.#outline ??= this.#vault.store.outline(this.#entry)
    const heading = trailAbove(this.#outline?.headings ?? [], line)
    const title = this.#outline?.title ?? path
    const snippet = snippetOf(this.#lines[line]!, focus, matcher)
    return { path, line, title, ...snippet, ...(heading && { heading }), ...pageAt(this.#outline, line) }
  }
}
