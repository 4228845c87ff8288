import type { KnowledgeSearchValue, NoteSearchValue } from '@dsh-search/profiles'
import { count, matchLegend, matchMark, noteLocation, PATH_HIT, placeInNote } from '@dsh-search/search/presentation'
import { clean, isTerminal, paint } from './print.ts'

type Hit = NoteSearchValue['hits'][number]
type Result = KnowledgeSearchValue['results'][number]

function highlighted({ snippet = '', highlights = [] }: Hit | Result): string {
  let position = 0
  let text = ''
  for (const [start = 0, end = 0] of highlights) {
    text += clean(snippet.slice(position, start)) + paint(['bold', 'red'], snippet.slice(start, end))
    position = end
  }
  return text + clean(snippet.slice(position))
}

/** On a terminal, each note's hits in line order under its path. In a pipe, `path:line:text`, best first. */
export function hitLines(hits: readonly Hit[]): string[] {
  if (!isTerminal) return hits.map(({ path, line, snippet }) => clean(`${path}:${line}:${snippet}`))
  return [...Map.groupBy(hits, ({ path }) => path).values()].flatMap((group, index) => [
    ...(index > 0 ? [''] : []),
    ...noteLines(group.sort((a, b) => a.line - b.line)),
  ])
}

function noteLines(hits: readonly Hit[]): string[] {
  const [first] = hits
  if (!first) return []
  const width = String(hits.at(-1)?.line).length
  return [
    (first.line === 0 ? `${highlighted(first)} ${paint('dim', PATH_HIT)}` : paint('magenta', first.path)) +
      (first.match ? paint('yellow', matchMark(first)) : ''),
    ...hits.flatMap((hit, index) => {
      if (hit.line === 0) return []
      const line = `${paint('green', String(hit.line).padStart(width))}: ${highlighted(hit)}`
      const place = placeInNote(hit)
      if (!place || place === placeInNote(hits[index - 1] ?? {})) return [line]
      return [`${' '.repeat(width)}  ${paint('dim', place)}`, line]
    }),
  ]
}

/** The results of several sources. In a pipe, a note is `path:line:text`, and a page is its URL and its text. */
export function resultLines(results: readonly Result[]): string[] {
  if (!isTerminal) {
    return results.map(({ path, line, url, title, snippet }) =>
      clean(path ? `${path}:${line}:${snippet}` : `${url} ${[title, snippet].filter(Boolean).join(': ')}`.trim()),
    )
  }
  return results.flatMap((result, index) => {
    const { source, path, line, url, title, snippet, publishedAt } = result
    const name = paint('magenta', path ? noteLocation(path, line) : (title ?? url))
    return [
      ...(index > 0 ? [''] : []),
      `${name}${matchMark(result)} ${paint('dim', `(${[source, publishedAt].filter(Boolean).join(', ')})`)}`,
      ...(!path && title ? [paint('cyan', url)] : []),
      ...(snippet ? [highlighted(result)] : []),
    ]
  })
}

/** A pipe's lines carry no marks, so there the legend counts the hits. */
export function legend(hits: readonly (Hit | Result)[]): string[] {
  if (isTerminal) return matchLegend(hits)
  return [...Map.groupBy(hits, ({ match }) => match).values()].flatMap((group) =>
    matchLegend(group).map((line) => `${count(group.length, 'hit')} ${line}`),
  )
}
