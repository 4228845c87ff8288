import type { InferArgs, ParameterSchemaSpec, ValueSchemaSpec } from '@deepseek-ai/dsh-tools'
import { MAX_FILTER_VALUES, type NoteFilters, usedFilters } from '@dsh-search/search'

export const FILTERS = {
  folder: { type: 'string', description: 'Only notes in this folder or below it, such as "work/2026".' },
  tags: {
    type: 'array',
    items: { type: 'string' },
    description: `Only notes with all of these tags (up to ${MAX_FILTER_VALUES}). "project" also matches "project/kiln".`,
  },
  properties: {
    type: 'array',
    items: { type: 'string' },
    description: `Only notes with all of these front matter or Logseq properties (up to ${MAX_FILTER_VALUES}), each "key" or "key=value".`,
  },
  after: {
    type: 'string',
    description:
      "Only notes dated on or after this day, as YYYY-MM-DD. A note's date is its date or created property, else the date in its file name, else its last change.",
  },
  before: { type: 'string', description: 'Only notes dated on or before this day, as YYYY-MM-DD.' },
} as const satisfies ParameterSchemaSpec

export const FILTERS_META = {
  type: 'object',
  additionalProperties: true,
  properties: FILTERS,
} as const satisfies ValueSchemaSpec

type Filters = InferArgs<typeof FILTERS>

/** The `filters` field of a request or of `meta`, if a tool's arguments hold any. */
export function filtersOf(args: NoteFilters): { filters?: Filters } {
  const filters = usedFilters(args)
  return filters ? { filters: filters as Filters } : {}
}
