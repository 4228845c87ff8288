import { pathToFileURL } from 'node:url'
import { expect, test } from 'vitest'
import { jsonApi } from './support/json-api.ts'
import { openNotes } from './support/runtime.ts'

const FILES = {
  '决定/缓存 plan.md': '# Plan\n\nWe keep the Redis cache.\n',
  'other.md': 'A cache of acorns.\n',
  'latin1.md': Uint8Array.of(0x63, 0x61, 0x66, 0xe9),
}
const ROWS = [
  {
    url: 'https://wiki.acme.test/redis',
    title: 'Redis',
    snippet: 'The <b>cache</b> tier.',
    published_at: '2026-03-14',
  },
  { url: 'https://wiki.acme.test/bare' },
  { title: 'No URL' },
]
const open = (api, rows = {}) => openNotes(FILES, { rows: { 'search-acme': { config: { url: api.url } }, ...rows } })

test('what the model and the log get of knowledge_search is stable', async () => {
  using api = await jsonApi({ results: ROWS })
  await using both = await open(api)
  expect(both.ctx.tools.schemas().find(({ name }) => name === 'knowledge_search')).toMatchSnapshot('schema')
  const { sections } = await both.ctx.systemPrompt.assemble()
  expect(sections.find(({ name }) => name === 'tool:knowledge_search').text).toMatchSnapshot('prompt')
  const { text, meta } = await both.call('knowledge_search', { query: 'Redis cache' })
  const portable = (string) =>
    string.replaceAll(pathToFileURL(both.root).href, 'file:///notes').replaceAll(both.root, '/notes')
  expect(portable(text)).toMatchSnapshot('text')
  expect(JSON.parse(portable(JSON.stringify(meta)))).toMatchSnapshot('meta')
})

test('a server that never answers costs only its own results', async () => {
  using api = await jsonApi()
  const config = { providers: ['local-notes', 'acme'], deadlineMs: 2000 }
  await using both = await open(api, { 'search-tool-search': { config } })
  await both.call('note_search', { query: 'acorns' })
  const { value } = await both.call('knowledge_search', { query: 'acorns' })
  expect(value).toMatchObject({
    results: [{ path: 'other.md' }],
    failures: [{ source: 'acme', code: 'SEARCH_DEADLINE_EXCEEDED' }],
  })
})

test('a search of the notes alone sends nothing to the company', async () => {
  using api = await jsonApi({ results: ROWS })
  await using both = await open(api)
  const { value } = await both.call('knowledge_search', { query: 'acorns', sources: ['local-notes'] })
  expect(value.results).toMatchObject([{ path: 'other.md' }])
  expect(api.requests).toEqual([])
})
