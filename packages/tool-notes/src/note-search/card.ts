import {
  type ToolResult,
  type ToolResultView,
  validateJsonSchemaValue,
  valueSchemaSpecToJsonSchema,
} from '@deepseek-ai/dsh-tools'
import { PATH_HIT } from '@dsh-search/search/presentation'
import { groupByNote } from './render.ts'
import { META, type NoteSearchArgs, type NoteSearchMeta, type NoteSearchValue, withDefaults } from './schema.ts'

/** The whole page, also where the model's text was cut. */
export function toMeta(args: NoteSearchArgs, value: NoteSearchValue): NoteSearchMeta {
  const { query, mode, offset } = withDefaults(args)
  return { version: 1, query, mode, offset, ...value }
}

function isMeta(meta: unknown): meta is NoteSearchMeta {
  return validateJsonSchemaValue(valueSchemaSpecToJsonSchema(META), meta, 'meta').length === 0
}

/** DSH's stock search card. For an error, or a log whose `meta` is absent or unknown, DSH shows the text instead. */
export function resultCard({ isError, meta }: ToolResult): ToolResultView | undefined {
  if (isError || !isMeta(meta)) return undefined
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
