import { afterEach, beforeAll, describe, expect, test, vi } from 'vitest'
import { openNotes } from './support/runtime.ts'
import { admin, useServers } from './support/servers/index.ts'

const servers = useServers()
const INDEX = 'handbook'
const PAGES = [
  {
    url: 'https://wiki.example/leave',
    title: 'Parental leave',
    content: 'Parents get sixteen weeks of paid leave. Ask R&D or HR.',
    published_at: '2026-03-14T00:00:00.000Z',
  },
  { url: 'https://wiki.example/deploy', title: 'Deploying', content: 'A rollback takes one week to approve.' },
  {
    url: 'https://wiki.example/expenses',
    title: '差旅报销制度',
    content: '出差结束后三十天内提交发票，由财务部审核。',
  },
  { url: 'https://wiki.example/cache', title: '缓存设计', content: '为避免缓存雪崩，过期时间要加随机值。' },
  { url: 'https://wiki.example/untitled', content: 'An orphan paragraph.' },
  {
    url: 'https://wiki.example/html',
    title: 'Why <input> in <label>Name</label> loses focus',
    content: 'Use the <table> tag or <script> tag for layout',
  },
]
const [LEAVE, DEPLOY, EXPENSES, CACHE, UNTITLED, HTML] = PAGES

// As syntax, each would be an error, or would exclude the page about rollbacks.
const SYNTAX = [
  'rollback"',
  '-rollback',
  'rollback AND nowhere',
  'rollback NOT approve',
  '"approve rollback"',
  'rollback && (title: [a TO} ^~ /',
  'rollback \\',
  'rollback"},"size":0,"x":{"y":"',
  'rollback {limit} {{query}} $& &limit=0#',
]

/** Calls knowledge_search on a provider that has only a preset, a URL and perhaps a key. */
async function search(config, args, key?: string) {
  vi.stubEnv('ACME_SEARCH_API_KEY', key)
  await using notes = await openNotes(
    {},
    {
      rows: {
        'search-acme': { config },
        'search-tool-search': { config: { providers: ['acme'] } },
      },
    },
  )
  return await notes.call('knowledge_search', args)
}

const opensearch = (args, index = INDEX, preset = 'opensearch') =>
  search({ preset, url: `${servers.opensearch.url}/${index}/_search` }, args)

const meilisearch = (args, index = INDEX, key = searchKey) =>
  search({ preset: 'meilisearch', url: `${servers.meilisearch.url}/indexes/${index}/search` }, args, key)

async function meilisearchKey(actions: string[]) {
  return (await admin(servers.meilisearch, 'POST', '/keys', { actions, indexes: ['*'], expiresAt: null })).key
}

function expectFailure(result, code: string, cause: RegExp) {
  expect(result).toMatchObject({ isError: true, error: { info: { code } }, text: expect.stringMatching(cause) })
}

let searchKey: string

beforeAll(async () => {
  if (!servers) return
  for (const page of PAGES) await admin(servers.opensearch, 'POST', `/${INDEX}/_doc?refresh=true`, page)
  const documents = PAGES.map((page, id) => ({ id, ...page }))
  const { taskUid } = await admin(servers.meilisearch, 'POST', `/indexes/${INDEX}/documents`, documents)
  await vi.waitFor(async () => {
    expect(await admin(servers.meilisearch, 'GET', `/tasks/${taskUid}`)).toMatchObject({ status: 'succeeded' })
  }, 60_000)
  searchKey = await meilisearchKey(['search'])
})

afterEach(() => vi.unstubAllEnvs())

describe.each([
  ['OpenSearch', opensearch],
  ['OpenSearch through the elasticsearch preset', (args, index) => opensearch(args, index, 'elasticsearch')],
  ['Meilisearch', meilisearch],
])('%s', (_name, ask) => {
  test.each([
    ['paid leave', LEAVE, 'sixteen weeks of paid leave. Ask R&D'],
    ['deploying', DEPLOY, 'A rollback takes one week'],
    ['报销', EXPENSES, '三十天内提交发票'],
    ['缓存雪崩', CACHE, '为避免缓存雪崩'],
  ])('answers %s with the right page first, as plain text', async (query, { url, title }, words) => {
    const { value, text } = await ask({ query })
    expect(value?.results[0], text).toMatchObject({ source: 'acme', url, title })
    expect(value.results[0].snippet).toContain(words)
    expect(value.failures).toBeUndefined()
    expect(text).toContain(url)
  })

  test('gives the date and title that a page has, and invents none', async () => {
    expect((await ask({ query: 'parental' })).value.results[0].publishedAt).toBe(LEAVE.published_at)
    expect((await ask({ query: 'orphan' })).value.results).toEqual([
      { source: 'acme', url: UNTITLED.url, snippet: UNTITLED.content },
    ])
  })

  test('says when the limit left pages out', async () => {
    const page = async (limit) => (await ask({ query: 'wiki.example', limit })).value
    expect(await page(2)).toMatchObject({ results: { length: 2 }, truncated: true })
    expect(await page(10)).toMatchObject({ results: { length: PAGES.length }, truncated: false })
  })

  test('a page about HTML keeps its words', async () => {
    const { value } = await ask({ query: 'layout' })
    expect(value.results).toMatchObject([{ title: HTML.title, snippet: HTML.content }])
  })

  test('half of a surrogate pair does not fail the search', async () => {
    const { value, text } = await ask({ query: 'rollback \ud83d' })
    expect(value?.results[0]?.url, text).toBe(DEPLOY.url)
  })

  test('finding nothing is a success', async () => {
    expect((await ask({ query: 'zzzqqq' })).value).toMatchObject({ results: [], truncated: false })
  })

  test.each(SYNTAX)('takes %s as text', async (query) => {
    const { value, text } = await ask({ query })
    expect(value?.results[0]?.url, text).toBe(DEPLOY.url)
  })

  test('a missing index is an error that names the 404 and the URL setting', async () => {
    expectFailure(await ask({ query: 'leave' }, 'absent'), 'SEARCH_NOT_FOUND', /404.*url/is)
  })
})

describe("Meilisearch's own refusals", () => {
  test('without a key, the 401 names the credential to set', async () => {
    expectFailure(await meilisearch({ query: 'leave' }, INDEX, ''), 'SEARCH_UNAUTHORIZED', /401.*ACME_SEARCH_API_KEY/s)
  })

  test.each([
    ['an unknown key', async () => 'not-a-key-of-this-server'],
    ['a key that may not search', () => meilisearchKey(['version'])],
  ])('with %s, the 403 names the credential and not its value', async (_name, makeKey) => {
    const key = await makeKey()
    const result = await meilisearch({ query: 'leave' }, INDEX, key)
    expectFailure(result, 'SEARCH_FORBIDDEN', /403.*ACME_SEARCH_API_KEY/s)
    expect(JSON.stringify(result)).not.toContain(key)
  })
})

test('a search that OpenSearch cut short is reported as partial', async () => {
  const url = `${servers.opensearch.url}/${INDEX}/_search?terminate_after=1`
  const { value, text } = await search({ preset: 'opensearch', url }, { query: 'wiki.example' })
  expect(value.results).toHaveLength(1)
  expect(text).toContain('partial')
})

test('a query with too many terms for OpenSearch says to shorten it', async () => {
  const query = String.fromCodePoint(...Array.from({ length: 1600 }, (_, i) => 0x4e00 + i))
  expectFailure(await opensearch({ query }), 'SEARCH_HTTP_ERROR', /Shorten the query/)
})

test('when Meilisearch misses a question for its first word, the advice finds the page', async () => {
  const { value, text } = await meilisearch({ query: '怎么避免缓存雪崩' })
  expect([value.results, text]).toEqual([[], expect.stringContaining("the query's first word")])
  expect((await meilisearch({ query: '缓存雪崩' })).value.results[0].url).toBe(CACHE.url)
})
