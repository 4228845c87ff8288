import type { Mapping } from './mapping.ts'

/** A search engine's documents have no fixed schema. These are the usual names, in order of preference. */
const TEXT_FIELDS = ['content', 'body', 'text', 'description']
const DATE_FIELDS = ['published_at', 'date']

function under(parent: string, fields: string[]): string[] {
  return fields.map((field) => `${parent}.${field}`)
}

const acme: Mapping = {
  request: { method: 'POST', auth: 'bearer', body: { query: '{query}', limit: '{limit}' } },
  response: {
    rows: 'results',
    url: 'url',
    title: 'title',
    snippet: 'snippet',
    publishedAt: 'published_at',
    total: 'total',
  },
}

const opensearch: Mapping = {
  request: {
    method: 'POST',
    auth: 'basic',
    body: {
      size: '{limit}',
      // Unlike query_string, multi_match reads no syntax. `lenient` passes over number and date fields.
      query: { multi_match: { query: '{query}', fields: ['title^2', '*'], lenient: true } },
      highlight: {
        fields: Object.fromEntries(TEXT_FIELDS.map((field) => [field, {}])),
        // Without tags of its own, a fragment is just what was stored.
        pre_tags: [''],
        post_tags: [''],
        fragment_size: 240,
        number_of_fragments: 1,
      },
    },
  },
  response: {
    rows: 'hits.hits',
    url: '_source.url',
    urlTemplate: '../{_index}/_doc/{_id}',
    title: '_source.title',
    plain: '_source.title',
    snippet: [...under('highlight', TEXT_FIELDS), ...under('_source', TEXT_FIELDS)],
    publishedAt: under('_source', DATE_FIELDS),
    total: ['hits.total.value', 'hits.total'],
    partial: ['timed_out', 'terminated_early', '_shards.failed'],
  },
  // In /<index>/_doc/_search, the last part is a document's id.
  searchPath: { pattern: /^(?!.*\/_(?:doc|create|update)\/).*\/_search\/?$/, example: '/<index>/_search' },
}

const elasticsearch: Mapping = {
  ...opensearch,
  request: { ...opensearch.request, auth: { header: 'Authorization', prefix: 'ApiKey ' } },
}

const meilisearch: Mapping = {
  request: {
    method: 'POST',
    auth: 'bearer',
    body: { q: '{query}', limit: '{limit}', attributesToCrop: TEXT_FIELDS, cropLength: 40 },
    // Phrases, negation, and a query without a word, which would match every document.
    operators: String.raw`^[\p{P}\p{Sm}\s]+$|"|(?<=^|[\s"])-+`,
  },
  response: {
    rows: 'hits',
    url: 'url',
    urlTemplate: 'documents/{id}',
    title: 'title',
    plain: 'title',
    snippet: [...under('_formatted', TEXT_FIELDS), ...TEXT_FIELDS],
    publishedAt: DATE_FIELDS,
    total: ['estimatedTotalHits', 'totalHits'],
  },
  searchPath: { pattern: /\/search\/?$/, example: '/indexes/<index>/search' },
  // Its default matching strategy drops words from the end only, and 1.5 has no looser one.
  emptyNotice:
    "This server finds only pages that hold the query's first word. Try key words alone, the main one first.",
}

const searxng: Mapping = {
  request: {
    method: 'GET',
    auth: 'none',
    params: { q: '{query}', format: 'json' },
    // At the start of a word: !engine, !!redirect, :language and <timeout.
    operators: String.raw`(?<=^|\s)[!:<]+`,
  },
  response: {
    rows: 'results',
    url: 'url',
    title: 'title',
    snippet: 'content',
    publishedAt: 'publishedDate',
    partial: 'unresponsive_engines',
  },
}

export const PRESETS = { acme, opensearch, elasticsearch, meilisearch, searxng }

export type PresetName = keyof typeof PRESETS
