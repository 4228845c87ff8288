import { isDeepStrictEqual } from 'node:util'
import { SearchError } from '@dsh-search/search'
import { badReply } from './reply.ts'
import type { Server } from './server.ts'
import { invalidConfig } from './target.ts'

// These are spelled as the server gives them back, with settings as strings, so that they can be compared.

function analyzer(pairs: string): object {
  return {
    type: 'custom',
    tokenizer: 'standard',
    filter: ['cjk_width', 'lowercase', pairs, 'asciifolding', 'possessive', 'porter_stem'],
  }
}

/**
 * English stems, and CJK text as overlapping pairs. Single characters are indexed too, so that a query of one finds
 * it inside a word. A longer query leaves them out: they would be scored as synonyms of their pairs.
 */
const ANALYSIS = {
  filter: {
    pairs_and_characters: { type: 'cjk_bigram', output_unigrams: 'true' },
    possessive: { type: 'stemmer', language: 'possessive_english' },
  },
  analyzer: { note: analyzer('pairs_and_characters'), note_query: analyzer('cjk_bigram') },
}

const TEXT = { type: 'text', analyzer: 'note', search_analyzer: 'note_query' }
const KEYWORD = { type: 'keyword' }

/**
 * The `opensearch` preset searches every mapped field, and scores a note by its best one, with `title` doubled. So the
 * title is stored but not mapped: one word in it would outrank many in the text. It is part of the text or the name.
 */
const PROPERTIES = {
  // Without offsets, a search fails when it highlights a note of over a million characters.
  content: { ...TEXT, index_options: 'offsets' },
  name: TEXT,
  tags: TEXT,
  date: { type: 'date', format: 'strict_year_month_day', ignore_malformed: true },
  sync: { properties: { vault: KEYWORD, path: KEYWORD, version: KEYWORD, link: KEYWORD, origin: KEYWORD } },
}

/** The names of the entries of `wanted` that `found` lacks, or has otherwise. */
function differences(wanted: object, found: unknown): string[] {
  return Object.entries(wanted).flatMap(([name, value]) => (isDeepStrictEqual(Object(found)[name], value) ? [] : name))
}

/** Whether the index exists. Throws if it does with another mapping. */
export async function checkIndex({ client, address }: Server, index: string): Promise<boolean> {
  const reply = await client.indices.get({ index }).catch((error: unknown) => {
    if (!(error instanceof SearchError && error.message.includes('index_not_found_exception'))) throw error
  })
  if (!reply) return false
  const [found, ...others] = Object.values(reply.body)
  if (!found?.settings) throw badReply(address, 'no description of an index')
  if (others.length > 0) throw invalidConfig(`"${index}" is an alias of several indexes. Give one in --index.`)
  const analysis = found.settings.index?.analysis
  const wrong = [
    ...differences(PROPERTIES, found.mappings?.properties),
    ...differences(ANALYSIS.analyzer, analysis?.analyzer),
    ...differences(ANALYSIS.filter, analysis?.filter),
  ]
  if (wrong.length === 0) return true
  throw invalidConfig(
    `The index "${index}" exists with another mapping (it differs in ${wrong.join(', ')}). Give a new name in --index.`,
  )
}

/** Shards and replicas are left to the server's defaults and templates. */
export async function createIndex(server: Server, index: string): Promise<void> {
  const body: object = { settings: { analysis: ANALYSIS }, mappings: { dynamic: false, properties: PROPERTIES } }
  await server.client.indices.create({ index, body }).catch(async (error: unknown) => {
    // Another push may have come first.
    if (!(await checkIndex(server, index))) throw error
  })
}
