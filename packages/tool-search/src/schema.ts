import type { InferValue, ParameterSchemaSpec, ValueSchemaSpec } from '@deepseek-ai/dsh-tools'
import { MAX_LIMIT, MAX_QUERY_LENGTH } from '@dsh-search/search'
import { HIT_DETAILS } from '@dsh-search/search/presentation'

export const DEFAULT_LIMIT = 5

const PARAMETERS = {
  query: {
    type: 'string',
    required: true,
    description: `Key words or a phrase. Plain text with no operators, up to ${MAX_QUERY_LENGTH} characters.`,
  },
  limit: {
    type: 'integer',
    default: DEFAULT_LIMIT,
    description: `The most results to return, from 1 to ${MAX_LIMIT}.`,
  },
} as const satisfies ParameterSchemaSpec

type Parameters = typeof PARAMETERS & { sources: { type: 'array'; items: { type: 'string' } } }

/** `sources` is offered only where the config lists some. */
export function parameters(providers: readonly string[]): Parameters {
  const sources = {
    type: 'array',
    items: { type: 'string', enum: providers },
    description: 'The sources to search. Leave it out to search them all.',
  }
  return { ...PARAMETERS, ...(providers.length > 0 && { sources }) } as Parameters
}

const TEXT = { type: 'string', required: true } as const

const RESULT = {
  type: 'object',
  additionalProperties: false,
  properties: {
    source: { ...TEXT, description: 'The id of the source that gave it.' },
    url: { ...TEXT, description: 'For a note, a file: URL that ends in #L<line>.' },
    title: { type: 'string' },
    snippet: { type: 'string' },
    publishedAt: { type: 'string', description: 'An ISO 8601 date or time.' },
    path: { type: 'string', description: "A note's path below its source's folder." },
    line: { type: 'integer', description: "A note's line, from 1. Line 0 is a hit in the path." },
    ...HIT_DETAILS,
  },
} as const satisfies ValueSchemaSpec

export const VALUE = {
  type: 'object',
  additionalProperties: false,
  properties: {
    results: { type: 'array', required: true, items: RESULT, description: 'Best first.' },
    truncated: { type: 'boolean', required: true, description: 'Whether the sources hold more results.' },
    failures: {
      type: 'array',
      description: 'The sources that did not answer.',
      items: { type: 'object', additionalProperties: false, properties: { source: TEXT, code: TEXT, message: TEXT } },
    },
    skipped: {
      type: 'array',
      description: "Each source's first files that could not be searched.",
      items: { type: 'object', additionalProperties: false, properties: { source: TEXT, path: TEXT, reason: TEXT } },
    },
    skippedCount: { type: 'integer' },
    notices: { type: 'array', items: { type: 'string' } },
  },
} as const satisfies ValueSchemaSpec

/** All that a card needs. DSH logs it for good: a field may be added, but any other change takes a new `version`. */
export const META = {
  type: 'object',
  additionalProperties: true,
  properties: {
    version: { type: 'integer', required: true, const: 1 },
    query: TEXT,
    ...VALUE.properties,
    results: { ...VALUE.properties.results, items: { ...RESULT, additionalProperties: true } },
  },
} as const satisfies ValueSchemaSpec

export type Result = InferValue<typeof RESULT>
export type KnowledgeSearchValue = InferValue<typeof VALUE>
export type KnowledgeSearchMeta = InferValue<typeof META>
