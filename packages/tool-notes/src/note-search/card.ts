import type { ToolResult, ToolResultView } from '@deepseek-ai/dsh-tools'
import { PATH_HIT } from '@dsh-search/search/presentation'
import { filtersOf } from '../filters.ts'
import { readMeta } from '../meta.ts'
import { groupByNote } from './render.ts'
import { META, type NoteSearchArgs, type NoteSearchMeta, type NoteSearchValue, withDefaults } from './schema.ts'

/** The whole page, also where the model's text was cut. */
export function toMeta(args: NoteSearchArgs, value: NoteSearchValue): NoteSearchMeta {
  const { query, mode, offset } = withDefaults(args)
  return { version: 1, query, mode, offset, ...filtersOf(args), ...value }
}

/** DSH's stock search card. */
export function resultCard(result: ToolResult): ToolResultView | undefined {
  const meta = readMeta(META, result)
  if (!meta) return undefined
  return {
    card: 'search',
    shape: 'matches',
    title: meta.query,
    files: groupByNote(meta.hits).map(([path, hits]) => ({
      path,
      matches: hits.map(({ line, snippet }) => ({ lineNumber: line, line: line === 0 ? PATH_HIT : snippet })),
    })),
    truncated: meta.hits.length < meta.total,
    total: meta.total,
  }
}
