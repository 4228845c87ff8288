// What plugins share in showing a result to the model. Pure functions and constants only.
import type { Remarks, SearchHit, SourceFailure } from './types.ts'

/** The model's text stays under this. DSH later prunes a result of over 8,192 characters. */
export const MAX_TEXT_LENGTH = 8000
/** With this bound on the remarks, one item always has room beside them. */
const MAX_REMARKS_LENGTH = 1500
const MAX_SKIPPED_LENGTH = 400
const MAX_FAILURES_LENGTH = 1500
/** With these, the 8 links that `web_search` shows fit in a result. */
const MAX_TITLE_LENGTH = 200
const MAX_LINK_SNIPPET_LENGTH = 500

const CONTROL_CHARACTERS = /[\p{Cc}\u2028\u2029]/gu

/** `text` on one line of at most `max` characters, with nothing that a terminal would obey. */
export function oneLine(text: string, max: number): string {
  return clip(text.replace(CONTROL_CHARACTERS, ' '), max)
}

function clip(text: string, max: number): string {
  return text.length <= max ? text : `${text.slice(0, max - 1).replace(/[\ud800-\udbff]$/, '')}…`
}

/** `1 note`, `2 notes`. */
export function count(amount: number, noun: string): string {
  return `${amount} ${noun}${amount === 1 ? '' : 's'}`
}

/** The lines that qualify a result: how many files it could not cover, and the provider's notices. */
export function remarks({ notices = [], skipped = [], skippedCount = skipped.length }: Remarks): string[] {
  const lines = notices.length > 0 ? [oneLine(notices.join(' '), MAX_REMARKS_LENGTH - MAX_SKIPPED_LENGTH)] : []
  if (skippedCount === 0) return lines
  const [first] = skipped
  const example = first ? `${skippedCount > 1 ? ', such as' : ':'} ${first.path} (${first.reason})` : ''
  return [...lines, oneLine(`${count(skippedCount, 'file')} could not be searched${example}.`, MAX_SKIPPED_LENGTH)]
}

/** The text of the most leading `items` that stay under `MAX_TEXT_LENGTH`. `write` must fit for one item. */
export function fit<Item>(items: readonly Item[], write: (shown: readonly Item[]) => string): string {
  for (let size = items.length; ; size--) {
    const text = write(items.slice(0, size))
    if (text.length < MAX_TEXT_LENGTH || size <= 1) return text
  }
}

/** A line for each source that did not answer. Together they stay within a fixed length. */
export function failureLines(failures: readonly Pick<SourceFailure, 'source' | 'message'>[] = []): string[] {
  const room = Math.floor(MAX_FAILURES_LENGTH / failures.length)
  return failures.map(({ source, message }) =>
    oneLine(`${source} failed, so its results are missing: ${message}`, room),
  )
}

export const PATH_HIT = '(match in the file name or folder)'

const MATCH_LEGEND = {
  partial: '[partial]: the note matches only part of the query.',
  weak: '[weak]: the note shares only single characters with the query, and may be unrelated.',
  meaning: '[meaning]: found by meaning; the note shares no word with the query, so judge it by its text.',
}

type Marked = Pick<SearchHit, 'match'>

/** What follows the name of a hit that did not match the whole query. */
export function matchMark({ match }: Marked): string {
  return match ? ` [${match}]` : ''
}

/** A line for each kind of mark among `hits`. */
export function matchLegend(hits: readonly Marked[]): string[] {
  return [...new Set(hits.flatMap(({ match }) => (match ? [MATCH_LEGEND[match]] : [])))]
}

/** `path:line` for a note, or its path alone for a hit in the path. */
export function noteLocation(path: string, line?: number): string {
  return line ? `${path}:${line}` : path
}

/** Where in its note a hit is: a PDF's page, or the headings above it. */
export function placeInNote({ page, heading }: Pick<SearchHit, 'page' | 'heading'>): string | undefined {
  return page ? `page ${page}` : heading
}

/** The schema of the fields that qualify a hit, for a tool's value. */
export const HIT_DETAILS = {
  heading: { type: 'string', description: 'The trail of headings above the line.' },
  page: { type: 'integer', description: 'The page of a PDF, from 1.' },
  match: { type: 'string', enum: ['partial', 'weak', 'meaning'], description: 'Absent when the whole query matched.' },
  highlights: {
    type: 'array',
    items: { type: 'array', items: { type: 'integer' } },
    description: '[start, end) of each match in the snippet, in UTF-16 units.',
  },
} as const

/** The fields of `HIT_DETAILS` that `hit` has. DSH refuses a value with an `undefined` property. */
export function hitDetails({
  heading,
  page,
  match,
  highlights,
}: SearchHit): Pick<SearchHit, 'heading' | 'page' | 'match'> & { highlights?: number[][] } {
  return {
    ...(heading && { heading }),
    ...(page && { page }),
    ...(match && { match }),
    ...(highlights?.length && { highlights: highlights.map((range) => [...range]) }),
  }
}

type Linkable = Omit<SearchHit, 'highlights'>
type Link = Pick<SearchHit, 'url' | 'title' | 'snippet' | 'publishedAt'>

interface Linkables extends Remarks {
  readonly hits: readonly Linkable[]
  readonly truncated: boolean
  readonly failures?: readonly Pick<SourceFailure, 'source' | 'message'>[]
}

/** A result in the terms of DSH's web search and its card. What those have no field for goes into `content`. */
export function toWebResult(result: Linkables): { sources: Link[]; truncated: boolean; content?: string } {
  const { hits, truncated, failures } = result
  const caveats = [...matchLegend(hits), ...failureLines(failures), ...remarks(result)]
  // DSH says that nothing was found only when there is no content.
  const content = (hits.length === 0 && caveats.length > 0 ? ['No results.', ...caveats] : caveats).join('\n')
  return { sources: hits.map(toLink), truncated, ...(content && { content }) }
}

/** DSH labels an untitled link with its host, which a `file:` URL lacks, so a note is labelled with its location. */
function toLink(hit: Linkable): Link {
  const { url, path, line, publishedAt } = hit
  const title = path ? noteLocation(path, line) : hit.title
  const snippet = `${matchMark(hit)} ${hit.snippet ?? ''}`.trim()
  return {
    url,
    ...(title && { title: oneLine(title, MAX_TITLE_LENGTH) }),
    ...(snippet && { snippet: oneLine(snippet, MAX_LINK_SNIPPET_LENGTH) }),
    ...(publishedAt && { publishedAt }),
  }
}
