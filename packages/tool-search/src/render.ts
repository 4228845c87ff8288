import { fileURLToPath } from 'node:url'
import { MAX_LIMIT } from '@dsh-search/search'
import {
  count,
  failureLines,
  fit,
  matchLegend,
  matchMark,
  noteLocation,
  oneLine,
  PATH_HIT,
  placeInNote,
  remarks,
} from '@dsh-search/search/presentation'
import type { KnowledgeSearchValue, Result } from './schema.ts'

/** These bounds keep one result, the failures and the remarks within the model's text. */
const MAX_NAME_LENGTH = 400
const MAX_DETAIL_LENGTH = 200
const MAX_ADDRESS_LENGTH = 2500
const MAX_SNIPPET_LENGTH = 1000

/** The file is named too, since a profile may lack the note tools, or bind them to another folder. */
const READ_ON = 'For more of a note, give its path and line to note_read, or open its file.'

/** The model's text. A cut drops the lowest ranks, and never a failure or a remark. */
export function renderResults(value: KnowledgeSearchValue): string {
  const { results, failures } = value
  const caveats = [...failureLines(failures), ...remarks(value)]
  if (results.length === 0) {
    return [`No results${failures ? ' from the sources that answered' : ''}. Try other words.`, ...caveats].join('\n')
  }
  return fit(results, (shown) =>
    [
      `${count(shown.length, 'result')}:`,
      ...shown.flatMap(resultLines),
      ...matchLegend(shown),
      ...(shown.some(({ path }) => path) ? [READ_ON] : []),
      ...caveats,
      ...more(value, shown.length),
    ].join('\n'),
  )
}

function resultLines(result: Result, index: number): string[] {
  const { source, title, path, line, publishedAt, snippet } = result
  const name = path ? noteLocation(path, line) : title
  const details = [placeInNote(result), publishedAt].filter(Boolean).join('; ')
  const label = oneLine(name ? `[${source}] ${name}` : `[${source}]`, MAX_NAME_LENGTH)
  const text = line === 0 ? PATH_HIT : snippet
  return [
    `${index + 1}. ${label}${matchMark(result)}${details && ` (${oneLine(details, MAX_DETAIL_LENGTH)})`}`,
    `   ${oneLine(address(result), MAX_ADDRESS_LENGTH)}`,
    ...(text ? [`   ${oneLine(text, MAX_SNIPPET_LENGTH)}`] : []),
  ]
}

/** For a note, the path that a file tool opens: its URL spells Chinese and spaces in escapes. */
function address({ url, path }: Result): string {
  try {
    return path ? fileURLToPath(url) : url
  } catch {
    return url
  }
}

function more({ results, truncated }: KnowledgeSearchValue, shown: number): string[] {
  if (shown < results.length) return [`${results.length - shown} more did not fit. Narrow the query to see them.`]
  if (!truncated) return []
  return [`There are more results: ${shown < MAX_LIMIT ? 'raise limit, or ' : ''}narrow the query.`]
}
