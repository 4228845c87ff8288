import type { InferArgs, InferValue, ParameterSchemaSpec, ValueSchemaSpec } from '@deepseek-ai/dsh-tools'
import { type ListRequest, MAX_LIMIT } from '@dsh-search/search'
import { FILTERS, FILTERS_META, filtersOf } from '../filters.ts'
import { REMARKS } from '../remarks.ts'

export const PARAMETERS = {
  ...FILTERS,
  tasks: {
    type: 'string',
    enum: ['open', 'done'],
    description: 'Only notes that have a task in this state. The task lines come too.',
  },
  sort: { type: 'string', enum: ['date', 'path'], default: 'date', description: 'date is newest first.' },
  limit: { type: 'integer', default: 20, description: `The most notes to return, from 1 to ${MAX_LIMIT}.` },
  offset: { type: 'integer', default: 0, description: 'Notes to pass over, to get the next page.' },
} as const satisfies ParameterSchemaSpec

const NOTE = {
  type: 'object',
  additionalProperties: false,
  properties: {
    path: { type: 'string', required: true, description: 'Relative to the notes folder, with "/".' },
    url: { type: 'string', required: true, description: "The note's file: URL." },
    title: { type: 'string', required: true },
    date: { type: 'string', required: true, description: 'YYYY-MM-DD.' },
    tags: { type: 'array', required: true, items: { type: 'string' } },
    tasks: {
      type: 'array',
      description: 'The first tasks in the state that was asked for.',
      items: {
        type: 'object',
        additionalProperties: false,
        properties: { line: { type: 'integer', required: true }, text: { type: 'string', required: true } },
      },
    },
    taskCount: { type: 'integer' },
  },
} as const satisfies ValueSchemaSpec

export const VALUE = {
  type: 'object',
  additionalProperties: false,
  properties: {
    notes: { type: 'array', required: true, items: NOTE },
    total: { type: 'integer', required: true, description: 'The notes on all pages.' },
    ...REMARKS,
  },
} as const satisfies ValueSchemaSpec

/** See `readMeta` before changing it. `tagCount` is there when `tags` was cut. */
export const META = {
  type: 'object',
  additionalProperties: true,
  properties: {
    version: { type: 'integer', required: true, const: 1 },
    filters: FILTERS_META,
    tasks: { type: 'string', enum: PARAMETERS.tasks.enum },
    sort: { type: 'string', required: true, enum: PARAMETERS.sort.enum },
    offset: { type: 'integer', required: true },
    ...VALUE.properties,
    notes: {
      ...VALUE.properties.notes,
      items: { ...NOTE, additionalProperties: true, properties: { ...NOTE.properties, tagCount: { type: 'integer' } } },
    },
  },
} as const satisfies ValueSchemaSpec

export type NoteListArgs = InferArgs<typeof PARAMETERS>
export type NoteListValue = InferValue<typeof VALUE>
export type NoteListMeta = InferValue<typeof META>
export type Note = InferValue<typeof NOTE>

type Request = ListRequest & Pick<NoteListMeta, 'filters' | 'sort' | 'offset'>

/** DSH fills in no schema default. */
export function toRequest({
  tasks,
  sort = PARAMETERS.sort.default,
  limit = PARAMETERS.limit.default,
  offset = PARAMETERS.offset.default,
  ...filters
}: NoteListArgs): Request {
  return { ...filtersOf(filters), ...(tasks && { tasks }), sort, limit, offset }
}
