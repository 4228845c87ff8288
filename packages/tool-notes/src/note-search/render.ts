import { count, fit, matchLegend, matchMark, oneLine, PATH_HIT, placeInNote } from '@dsh-search/search/presentation'
import { filtersOf } from '../filters.ts'
import { nextPage } from '../paging.ts'
import { remarkLines } from '../remarks.ts'
import { type Hit, type NoteSearchArgs, type NoteSearchValue, withDefaults } from './schema.ts'

/** Linux's longest path. These three bounds keep one hit and the remarks within the model's text. */
const MAX_PATH_LENGTH = 4096
const MAX_HEADING_LENGTH = 200
const MAX_SNIPPET_LENGTH = 1000

/** Each note's hits in line order, the notes in order of their first hit. */
export function groupByNote(hits: readonly Hit[]): [path: string, hits: Hit[]][] {
  return Array.from(
    Map.groupBy(hits, ({ path }) => path),
    ([path, group]) => [path, group.sort((a, b) => a.line - b.line)],
  )
}

/** The model's text. A cut drops the lowest ranks, before grouping, so the offset that it gives loses no hit. */
export function renderHits(args: NoteSearchArgs, value: NoteSearchValue): string {
  const { offset } = withDefaults(args)
  const { hits, total } = value
  if (hits.length === 0) return [noHits(args, total), ...remarkLines(value)].join('\n')
  return fit(hits, (shown) => {
    const next = offset + shown.length
    return [
      shown.length === total ? `${count(total, 'hit')}:` : `Hits ${offset + 1}-${next} of ${total}:`,
      ...groupByNote(shown).flatMap(([, group]) => group.map(hitLine)),
      ...matchLegend(shown),
      ...remarkLines(value),
      ...nextPage(next, total, shown.length < hits.length),
    ].join('\n')
  })
}

function hitLine(hit: Hit): string {
  const { path, line, snippet, match } = hit
  const note = oneLine(path, MAX_PATH_LENGTH)
  const mark = matchMark({ match })
  if (line === 0) return `${note}${mark} ${PATH_HIT}`
  const place = placeInNote(hit)
  const trail = place ? ` (${oneLine(place, MAX_HEADING_LENGTH)})` : ''
  return `${note}:${line}${mark}${trail}: ${oneLine(snippet, MAX_SNIPPET_LENGTH)}`
}

function noHits(args: NoteSearchArgs, total: number): string {
  const { offset, mode } = withDefaults(args)
  if (total > 0) return `No hits at offset ${offset}: the list has ${count(total, 'hit')}. Use a lower offset.`
  if (filtersOf(args).filters) return 'No note that passes these filters matches. Try fewer filters, or other words.'
  return mode === 'exact'
    ? 'No note holds this exact text. Try mode "ranked", or a shorter text.'
    : "No note matches. Try other words, or the notes' other language."
}
