import { redact } from '@dsh-search/http'
import { SearchError, type SearchHit, type SearchResult } from '@dsh-search/search'
import { oneLine } from '@dsh-search/search/presentation'
import { asDate, asScalar, asString, fillUrl, firstOf, listOf, resolveUrl, valueAt } from './fields.ts'
import type { ResponseMapping } from './mapping.ts'
import { toLine, toText } from './markup.ts'

/** A row may hold a whole document, and the model needs only enough to choose. */
const MAX_TEXT_LENGTH = 500
/** How much of a field is read to find that text. */
const MAX_MARKUP_LENGTH = 50_000
/** A shorter password, such as `admin`, is also an ordinary word: hiding it would break titles and links. */
const MIN_SECRET_LENGTH = 8

interface Reading {
  readonly mapping: ResponseMapping
  readonly endpoint: URL
  readonly limit: number
  readonly emptyNotice?: string
  readonly secrets: readonly string[]
}

function cleanText(value: unknown, secrets: readonly string[], read = toText): string | undefined {
  const text = redact(read(asScalar(value)?.slice(0, MAX_MARKUP_LENGTH) ?? ''), secrets)
  return oneLine(text, MAX_TEXT_LENGTH) || undefined
}

function urlOf(row: unknown, { mapping, endpoint, secrets }: Reading): string | undefined {
  const link = firstOf(row, mapping.url, asString) ?? (mapping.urlTemplate && fillUrl(mapping.urlTemplate, row))
  return link && resolveUrl(redact(link, secrets), endpoint)
}

function toHit(row: unknown, url: string, { mapping, secrets }: Reading): SearchHit {
  const textAt = (value: unknown, path: string): string | undefined =>
    cleanText(value, secrets, listOf(mapping.plain).includes(path) ? toLine : toText)
  const title = firstOf(row, mapping.title, textAt)
  const snippet = firstOf(row, mapping.snippet, textAt)
  const publishedAt = firstOf(row, mapping.publishedAt, asDate)
  return { url, ...(title && { title }), ...(snippet && { snippet }), ...(publishedAt && { publishedAt }) }
}

function wrongShape(problem: string, found: unknown, { secrets }: Reading, fix = ''): SearchError {
  const names =
    typeof found === 'object' && found && !Array.isArray(found) && cleanText(Object.keys(found).join(', '), secrets)
  return new SearchError(
    `${problem}${names ? ` (fields found: ${names})` : ''}. Check that preset and response describe this API.${fix}`,
    'SEARCH_BAD_RESPONSE',
  )
}

function partialNotices(reply: unknown, { partial }: ResponseMapping): string[] {
  const signs = listOf(partial).filter((path) => {
    const value = valueAt(reply, path)
    return Array.isArray(value) ? value.length > 0 : Number(value === true || asScalar(value)) > 0
  })
  return signs.length > 0 ? [`The server's reply is partial (${signs.join(', ')}), so results may be missing.`] : []
}

/** The portable result for a reply. Throws `SEARCH_BAD_RESPONSE` if it has no list of rows, or only bad ones. */
export function readReply(reply: unknown, options: Reading): SearchResult {
  const reading = { ...options, secrets: options.secrets.filter(({ length }) => length >= MIN_SECRET_LENGTH) }
  const { mapping, limit } = reading
  const rows = valueAt(reply, mapping.rows)
  if (!Array.isArray(rows)) throw wrongShape(`The reply has no list at "${mapping.rows}"`, reply, options)
  const usable = rows.flatMap((row: unknown) => {
    const url = urlOf(row, reading)
    return url ? [{ row, url }] : []
  })
  const dropped = rows.length - usable.length
  if (dropped > 0 && usable.length === 0) {
    throw wrongShape(
      `No row of the reply has a usable URL at "${listOf(mapping.url).join('" or "')}"`,
      rows[0],
      options,
      ' If rows have no link, set response.urlTemplate to build one from their fields.',
    )
  }
  const notices = partialNotices(reply, mapping)
  if (rows.length === 0 && options.emptyNotice) notices.push(options.emptyNotice)
  if (dropped > 0) notices.push(`Dropped ${dropped} of ${rows.length} rows for lack of a usable URL.`)
  // Servers estimate or cap their totals, so one only tells whether more rows follow.
  const total = Number(firstOf(reply, mapping.total, asScalar))
  return {
    hits: usable.slice(0, limit).map(({ row, url }) => toHit(row, url, reading)),
    truncated: usable.length > limit || total > rows.length,
    ...(notices.length > 0 && { notices }),
  }
}
