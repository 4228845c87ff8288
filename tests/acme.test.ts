import { expect, test } from 'vitest'
import { json, openAcme, recordingServer } from './support/acme.ts'

const KEY = 'sk-live/4f9a+77c1'
const ROW = { url: 'https://wiki.example/vpn', title: 'VPN' }
const SYNTAX = `"a" {limit} {query} $& a&b=c#d %20 \\ title:(x OR -y) 缓存\n"}, "limit": 99`

async function resultFor(reply, config = {}, env = {}, query?) {
  const api = await recordingServer(json(reply))
  const url = /(open|elastic)search/.test(config.preset) ? `${api.origin}/kb/_search` : api.url
  const result = await (await openAcme({ url, ...config }, env)).search(query)
  return { ...result, api, request: api.received[0] }
}

test('a URL and a key in the environment are enough', async () => {
  const api = await recordingServer(
    json({ results: [{ ...ROW, snippet: '先安装', published_at: '2026-03-14' }], total: 9 }),
  )
  const acme = await openAcme({}, { ACME_SEARCH_URL: api.url, ACME_SEARCH_API_KEY: KEY })
  expect((await acme.search(SYNTAX)).value).toEqual({
    results: [{ source: 'acme', ...ROW, snippet: '先安装', publishedAt: '2026-03-14' }],
    truncated: true,
  })
  expect(api.received).toMatchObject([
    {
      method: 'POST',
      url: '/api/search',
      headers: { authorization: `Bearer ${KEY}`, 'content-type': 'application/json' },
    },
  ])
  expect(JSON.parse(api.received[0].body)).toEqual({ query: SYNTAX, limit: 5 })
})

test("the key is resolved through DSH's credentials at each request", async () => {
  const api = await recordingServer(json({ results: [] }))
  const acme = await openAcme({ url: api.url, apiKeyEnv: 'WIKI_KEY' })
  const store = { WIKI_KEY: 'first' }
  acme.ctx.provide('credentials', { resolve: async (name) => ({ value: store[name] }) })
  expect((await acme.search()).value.results).toEqual([])
  store.WIKI_KEY = 'second'
  await acme.search()
  expect(api.received.map(({ headers }) => headers.authorization)).toEqual(['Bearer first', 'Bearer second'])
})

test('the default key is not sent to a server other than that of ACME_SEARCH_URL', async () => {
  const { request } = await resultFor(
    { results: [] },
    {},
    { ACME_SEARCH_URL: 'http://127.0.0.1/', ACME_SEARCH_API_KEY: KEY },
  )
  expect(request.headers.authorization).toBeUndefined()
})

test('rows are cleaned, nothing is invented, and bad rows are counted', async () => {
  const { value, text, api } = await resultFor({
    results: [
      { url: 'https://wiki.example/bare', title: null, snippet: ' ', published_at: 'soon' },
      {
        url: '/page?id=1',
        snippet: '<p>Use <em>VP</em>N &amp; List<T></p><script>x()</script>',
        published_at: 1773446400,
      },
      { url: ' Java\tScript:alert(1)' },
      { url: 'data:text/html,hi' },
      { url: 'file:///home/me/notes/vpn.md#L3' },
      { url: ' FILE:/etc/hosts' },
      { title: 'No URL' },
      null,
    ],
  })
  expect(value.results).toEqual([
    { source: 'acme', url: 'https://wiki.example/bare' },
    {
      source: 'acme',
      url: `${api.origin}/page?id=1`,
      snippet: 'Use VPN & List<T>',
      publishedAt: '2026-03-14T00:00:00.000Z',
    },
  ])
  expect(text).toContain('Dropped 6 of 8 rows')
})

test('a tag that prose names stays, and a plain field is never read as HTML', async () => {
  const row = { ...ROW, title: 'Why <input> loses focus', snippet: 'Type <script>x()</script> &amp; see' }
  const { value } = await resultFor({ results: [row] }, { response: { plain: 'snippet' } })
  expect(value.results).toEqual([{ source: 'acme', ...row }])
})

test('200 concurrent calls to an API that takes a second all succeed, over a bounded pool', async () => {
  const sockets = new Set()
  const api = await recordingServer((response, ...rest) => {
    sockets.add(response.socket)
    setTimeout(json({ results: [ROW] }), 1000, response, ...rest)
  })
  const acme = await openAcme({ url: api.url })
  const results = await Promise.all(Array.from({ length: 200 }, () => acme.search()))
  expect(results.map(({ code, value }) => code ?? value.results.length)).toEqual(Array(200).fill(1))
  expect(sockets.size).toBeLessThanOrEqual(64)
})

test('a key that the server echoes into a row is hidden', async () => {
  const row = { url: `/p?key=${encodeURIComponent(KEY)}`, title: KEY, snippet: KEY.replace('live', '<em>live</em>') }
  const { value, api } = await resultFor({ results: [row] }, {}, { ACME_SEARCH_API_KEY: KEY })
  expect(value.results).toEqual([{ source: 'acme', url: `${api.origin}/p?key=***`, title: '***', snippet: '***' }])
})

test('an API is described by data alone', async () => {
  const { value, request } = await resultFor(
    { data: { items: [{ key: 'a/b c', name: 'Guide' }] } },
    {
      request: {
        method: 'GET',
        params: { q: '{query}', n: '{limit}' },
        headers: { 'X-Team': 'ops' },
        auth: { header: 'X-Api-Key' },
      },
      response: { rows: 'data.items', title: 'name', urlTemplate: 'https://wiki.example/{+key}?id={key}' },
    },
    { ACME_SEARCH_API_KEY: KEY },
    SYNTAX,
  )
  expect(request).toMatchObject({ method: 'GET', body: '', headers: { 'x-api-key': KEY, 'x-team': 'ops' } })
  expect(request.headers.authorization).toBeUndefined()
  expect(Object.fromEntries(new URL(request.url, 'http://x').searchParams)).toEqual({ q: SYNTAX, n: '5' })
  expect(value.results).toEqual([{ source: 'acme', url: 'https://wiki.example/a/b%20c?id=a%2Fb%20c', title: 'Guide' }])
})

test.each([
  ['opensearch', 'me:pass', `Basic ${btoa('me:pass')}`, { timed_out: true, _shards: { failed: 0 } }, 'timed_out'],
  ['elasticsearch', KEY, `ApiKey ${KEY}`, { timed_out: false, _shards: { failed: 1 } }, '_shards.failed'],
])(
  '%s gets a query without syntax, and its partial reply is reported',
  async (preset, key, authorization, flags, sign) => {
    const hit = { _index: 'kb', _id: 'a/1', _source: { content: 'Long' }, highlight: { content: ['the <em>VPN</em>'] } }
    const { value, text, request, api } = await resultFor(
      { ...flags, hits: { hits: [hit] } },
      { preset },
      { ACME_SEARCH_API_KEY: key },
      SYNTAX,
    )
    expect(request.headers.authorization).toBe(authorization)
    expect(JSON.parse(request.body)).toMatchObject({ size: 5, query: { multi_match: { query: SYNTAX } } })
    expect(value.results).toEqual([{ source: 'acme', url: `${api.origin}/kb/_doc/a%2F1`, snippet: 'the VPN' }])
    expect(text).toContain(`partial (${sign})`)
  },
)

test('meilisearch is sent no phrase or negation, and no query that would match everything', async () => {
  const { request } = await resultFor({ hits: [] }, { preset: 'meilisearch' }, {}, 'rm -rf "x-y"')
  expect(JSON.parse(request.body).q.split(/ +/)).toEqual(['rm', 'rf', 'x-y'])
  const empty = await resultFor({ hits: [ROW] }, { preset: 'meilisearch' }, {}, '"" *')
  expect([empty.value.results, empty.api.received]).toEqual([[], []])
})

test('searxng is sent no bang and no key, and its page is cut to the limit', async () => {
  const results = Array.from({ length: 7 }, (_, i) => ({
    url: `https://a.example/${i}`,
    content: 'Text',
    publishedDate: null,
  }))
  const reply = { results, unresponsive_engines: [['bing', 'timeout']] }
  const { value, text, request } = await resultFor(
    reply,
    { preset: 'searxng' },
    { ACME_SEARCH_API_KEY: KEY },
    '!!g a:b',
  )
  expect(request.url).toBe('/api/search?q=g+a%3Ab&format=json')
  expect(request.headers.authorization).toBeUndefined()
  expect(value).toMatchObject({ results: Array(5).fill({ snippet: 'Text' }), truncated: true })
  expect(text).toContain('partial (unresponsive_engines)')
})

const { ACME_SEARCH_URL, ACME_SEARCH_API_KEY } = process.env

test('a real company API answers', async ({ skip }) => {
  skip(!ACME_SEARCH_URL || !ACME_SEARCH_API_KEY, 'ACME_SEARCH_URL and ACME_SEARCH_API_KEY are not both set')
  const result = await (await openAcme({}, process.env)).search('help')
  expect(result.isError, result.text).toBe(false)
  expect(result.value.results).toBeInstanceOf(Array)
})
