import type { InferArgs, InferValue, ParameterSchemaSpec, ValueSchemaSpec } from '@deepseek-ai/dsh-tools'
import { MAX_LIMIT, MAX_QUERY_LENGTH } from '@dsh-search/search'
import { HIT_DETAILS } from '@dsh-search/search/presentation'
import { FILTERS, FILTERS_META } from '../filters.ts'
import { REMARKS } from '../remarks.ts'

/** Enough to answer most questions, at little cost in context. */
const DEFAULT_LIMIT = 5

export const PARAMETERS = {
  query: {
    type: 'string',
    required: true,
    description: `Key words, a phrase or a question, in the language of the notes. Plain text with no operators, up to ${MAX_QUERY_LENGTH} characters.`,
  },
  limit: { type: 'integer', default: DEFAULT_LIMIT, description: `The most hits to return, from 1 to ${MAX_LIMIT}.` },
  offset: { type: 'integer', default: 0, description: 'Hits to pass over, to get the next page.' },
  mode: {
    type: 'string',
    enum: ['ranked', 'exact'],
    default: 'ranked',
    description:
      'ranked puts the best notes first, and also matches part of the query. exact finds every line and path that holds the query as typed, in any letter case: use it to list or count all occurrences.',
  },
  ...FILTERS,
} as const satisfies ParameterSchemaSpec

const HIT = {
  type: 'object',
  additionalProperties: false,
  properties: {
    path: { type: 'string', required: true, description: 'Relative to the notes folder, with "/".' },
    line: { type: 'integer', required: true, description: 'From 1. Line 0 is a hit in the path.' },
    snippet: { type: 'string', required: true },
    url: { type: 'string', required: true, description: "The note's file: URL." },
    ...HIT_DETAILS,
  },
} as const satisfies ValueSchemaSpec

export const VALUE = {
  type: 'object',
  additionalProperties: false,
  properties: {
    hits: { type: 'array', required: true, items: HIT, description: 'Best first; in exact mode, by path and line.' },
    total: { type: 'integer', required: true, description: 'The hits on all pages.' },
    ...REMARKS,
  },
} as const satisfies ValueSchemaSpec

/** See `readMeta` before changing it. */
export const META = {
  type: 'object',
  additionalProperties: true,
  properties: {
    version: { type: 'integer', required: true, const: 1 },
    query: { type: 'string', required: true },
    mode: { type: 'string', required: true, enum: PARAMETERS.mode.enum },
    offset: { type: 'integer', required: true },
    filters: FILTERS_META,
    ...VALUE.properties,
    hits: { ...VALUE.properties.hits, items: { ...HIT, additionalProperties: true } },
  },
} as const satisfies ValueSchemaSpec

export type NoteSearchArgs = InferArgs<typeof PARAMETERS>
export type NoteSearchValue = InferValue<typeof VALUE>
export type NoteSearchMeta = InferValue<typeof META>
export type Hit = InferValue<typeof HIT>

/** DSH fills in no schema default. */
export function withDefaults({
  query,
  limit = PARAMETERS.limit.default,
  offset = PARAMETERS.offset.default,
  mode = PARAMETERS.mode.default,
}: NoteSearchArgs): Required<Omit<NoteSearchArgs, keyof typeof FILTERS>> {
  return { query, limit, offset, mode }
}
