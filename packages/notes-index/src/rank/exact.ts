import { setImmediate } from 'node:timers/promises'
import { fold, loosen } from '../analyse/fold.ts'
import { mayHold, probesOf } from '../analyse/grams.ts'
import { tokenise, unitsOf } from '../analyse/words.ts'
import { type Selection, select } from '../select/filters.ts'
import { withNotices } from '../select/notices.ts'
import { LineCursor } from '../snippet/lines.ts'
import { type LineMatch, OpenNote } from '../snippet/open-note.ts'
import type { Matcher } from '../snippet/snippet.ts'
import { byPath, type Entry } from '../store/catalog.ts'
import type { Store } from '../store/store.ts'
import type { Vault } from '../sync/vault.ts'
import type { Hit, Page, Query, Span } from '../types.ts'

/** A long scan lets other calls, and a stop, through this often. */
const TURN_MS = 15
/** More CJK terms than this narrow nothing further. */
const MAX_NARROWING_TERMS = 8

export function occurrences(text: string, needle: string): Span[] {
  const spans: Span[] = []
  for (let at = text.indexOf(needle); at >= 0; at = text.indexOf(needle, at + needle.length)) {
    spans.push([at, at + needle.length])
  }
  return spans
}

/** CJK terms that every note holding the loosened text has. */
function cjkTerms(loose: string): string[] {
  const terms: string[] = []
  tokenise(unitsOf(loose), {
    word() {},
    character(point, previous) {
      if (previous && terms.at(-1) === String.fromCodePoint(previous)) terms.pop()
      terms.push(previous ? String.fromCodePoint(previous, point) : String.fromCodePoint(point))
    },
  })
  return terms.slice(0, MAX_NARROWING_TERMS)
}

/** The notes that may hold `query` in their text or path, in path order. */
function candidates(store: Store, query: string, selection: Selection): Entry[] {
  const loose = loosen(query)
  const probes = probesOf(loose)
  const holders = cjkTerms(loose).map((term) => store.holderIds(term))
  return store.catalog.byId
    .filter(
      (entry): entry is Entry =>
        entry !== undefined && selection.has(entry.id) && holders.every((ids) => ids.has(entry.id)),
    )
    .filter((entry) => probes.length === 0 || mayHold(store.filter(entry), probes))
    .sort(byPath)
}

function matchingLines(folded: string, needle: string): LineMatch[] {
  const matches: LineMatch[] = []
  const cursor = new LineCursor(folded)
  for (let at = folded.indexOf(needle); at >= 0; at = folded.indexOf(needle, cursor.end)) {
    cursor.moveTo(at)
    matches.push({ line: cursor.line, focus: [at - cursor.start, at - cursor.start + needle.length] })
  }
  return matches
}

/** Every path and line that holds the query after folding, in path and then line order. */
export async function searchExact(
  vault: Vault,
  { query, filters, limit, offset = 0 }: Query,
  signal: AbortSignal,
): Promise<Page> {
  if (/[\r\n]/.test(query))
    return { hits: [], total: 0, notices: ['An exact match lies within one line; search for one line.'] }
  if (query === '') return { hits: [], total: 0 }
  const needle = fold(query)
  const matcher: Matcher = { fold, find: (folded) => occurrences(folded, needle) }
  const hits: Hit[] = []
  let total = 0
  let turnEnd = performance.now() + TURN_MS
  const { entries, notices } = vault.store.read(() => {
    const selection = select(vault.store, filters)
    return { entries: candidates(vault.store, query, selection), notices: selection.notices }
  })
  for (const entry of entries) {
    const note = new OpenNote(vault, entry)
    const matches = matchingLines(fold(note.source), needle)
    const onPage = matches.slice(Math.max(0, offset - total), Math.max(0, offset + limit - total))
    hits.push(...onPage.map((match) => note.hit(match, matcher)))
    total += matches.length
    if (performance.now() < turnEnd) continue
    await setImmediate()
    signal.throwIfAborted()
    turnEnd = performance.now() + TURN_MS
  }
  return withNotices<Page>({ hits, total }, notices)
}
