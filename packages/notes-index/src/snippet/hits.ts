import type { Heading } from '../parse/types.ts'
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

/** A note's path and text as one string, so that the path is line 0. */
export function withPathLine({ path }: Entry, text: string): string {
  return `${path.replaceAll('\n', ' ')}\n${text}`
}

function trailAbove(headings: readonly Heading[], line: number): string {
  const trail: Heading[] = []
  for (const heading of headings) {
    if (heading.line > line) break
    while (trail.length > 0 && trail.at(-1)!.level >= heading.level) trail.pop()
    if (heading.line < line) trail.push(heading)
  }
  return trail.flatMap(({ text }) => text || []).join(' > ')
}

/** The hits for the `matches` in one note, whose `source` comes from `withPathLine`. */
export function hitsOf(
  vault: Vault,
  entry: Entry,
  source: string,
  matches: readonly LineMatch[],
  matcher: Matcher,
): Hit[] {
  if (matches.length === 0) return []
  const { title, headings } = vault.store.outline(entry) ?? { title: entry.path, headings: [] }
  const lines = source.split('\n', Math.max(...matches.map(({ line }) => line)) + 1)
  return matches.map(({ line, focus }) => {
    const heading = trailAbove(headings, line)
    return { path: entry.path, line, title, ...snippetOf(lines[line]!, focus, matcher), ...(heading && { heading }) }
  })
}
