import {
  type ToolResult,
  type ToolResultView,
  validateJsonSchemaValue,
  valueSchemaSpecToJsonSchema,
} from '@deepseek-ai/dsh-tools'
import { toWebResult } from '@dsh-search/search/presentation'
import { type KnowledgeSearchMeta, META } from './schema.ts'

const META_SCHEMA = valueSchemaSpecToJsonSchema(META)

/** DSH's stock card of links. Without a `meta` that this version knows, DSH shows the text instead. */
export function resultCard({ isError, meta }: ToolResult): ToolResultView | undefined {
  if (isError || validateJsonSchemaValue(META_SCHEMA, meta, 'meta').length > 0) return undefined
  const { query, results, ...rest } = meta as KnowledgeSearchMeta
  const { content, ...links } = toWebResult({ ...rest, hits: results })
  return { card: 'web', kind: 'search', title: query, ...links, ...(content && { answer: content }) }
}
