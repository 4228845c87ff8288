import { inspect } from 'node:util'
import { gzipSync } from 'node:zlib'
import { expect, onTestFinished, test, vi } from 'vitest'
import { json, openAcme, recordingServer } from './support/acme.ts'

const KEY = 'sk-live/4f9a+77c1'
const WITH_KEY = { ACME_SEARCH_API_KEY: KEY }
const found = json({ results: [{ url: 'https://wiki.example/vpn' }] })
const OVER_LIMIT = Buffer.alloc(8 * 2 ** 20 + 1, ' ')
const raw =
  (body, headers = {}) =>
  (response) =>
    response.writeHead(200, headers).end(body)

test.each([
  ['401', json({ error: `bad key ${KEY}` }, 401), 'UNAUTHORIZED', /401.*bad key \*\*\*.*ACME_SEARCH_API_KEY/],
  ['403', json({}, 403), 'FORBIDDEN', /403.*ACME_SEARCH_API_KEY/],
  ['404', json({}, 404), 'NOT_FOUND', /404.*endpoint itself/],
  ['414', json({}, 414), 'HTTP_ERROR', /414.*Shorten the query/],
  ['500', json(`${'x'.repeat(285)}${KEY}`, 500), 'HTTP_ERROR', /500.*try again/],
  ['a long Retry-After', json({}, 429, { 'retry-after': '3600' }), 'RATE_LIMITED', /Retry-After: 3600.*Wait/],
  [
    'a distant Retry-After date',
    json({}, 503, { 'retry-after': 'Fri, 01 Jan 2100 00:00:00 GMT' }),
    'HTTP_ERROR',
    /2100/,
  ],
  ['a redirect', json({}, 307, { location: `/login?key=${KEY}` }), 'REDIRECTED', /\/login\. .*final endpoint/],
  ['a login page', raw('<!doctype html><form>'), 'BAD_RESPONSE', /login page.*sign-on/],
  ['malformed JSON', raw(`{"key": ${KEY}`), 'BAD_RESPONSE', /malformed JSON.*JSON endpoint/],
  ['an empty body', raw(''), 'BAD_RESPONSE', /empty body/],
  ['null', json(null), 'BAD_RESPONSE', /no list at "results"/],
  ['the wrong shape', json({ hits: [], [KEY]: 1 }), 'BAD_RESPONSE', /fields found: hits.*preset/],
  ['only bad rows', json({ results: [{ link: '/a' }, 7] }), 'BAD_RESPONSE', /No row.*link.*urlTemplate/],
  ['a huge body', raw(OVER_LIMIT), 'RESPONSE_TOO_LARGE', /8 MB.*lower limit/],
  ['a body that inflates', raw(gzipSync(OVER_LIMIT), { 'content-encoding': 'gzip' }), 'RESPONSE_TOO_LARGE', /8 MB/],
  ['broken gzip', raw('{}', { 'content-encoding': 'gzip' }), 'BAD_RESPONSE', /not valid gzip/],
  ['a cut connection', (response) => response.write('{', () => response.destroy()), 'UNREACHABLE', /server is up/],
])('%s is a coded error with its fix, after one request, without the key', async (_, handler, code, message) => {
  const api = await recordingServer(handler)
  const result = await (await openAcme({ url: api.url }, WITH_KEY)).search()
  expect(result).toMatchObject({ code: `SEARCH_${code}`, text: expect.stringMatching(message) })
  expect(inspect(result, { depth: null })).not.toContain('sk-live')
  expect(api.received).toHaveLength(1)
})

test.each([
  ['a missing named key', { apiKeyEnv: 'WIKI_KEY' }, WITH_KEY, 'CREDENTIAL_MISSING', 'WIKI_KEY'],
  ['a key pasted as its name', { apiKeyEnv: KEY }, {}, 'CREDENTIAL_MISSING', 'never the key itself'],
  ['a key with a line break', {}, { ACME_SEARCH_API_KEY: `${KEY}\nx` }, 'CREDENTIAL_INVALID', 'line break'],
  ['a basic key with no user', { request: { auth: 'basic' } }, WITH_KEY, 'CREDENTIAL_INVALID', 'user:password'],
  ['a URL without a scheme', { url: 'localhost:9200' }, {}, 'INVALID_CONFIG', 'http://'],
  ['a password in the URL', { url: 'http://me:sk-live@127.0.0.1/' }, {}, 'INVALID_CONFIG', 'credential'],
  ['a bad proxy', {}, { HTTP_PROXY: 'http://me:sk-live@' }, 'INVALID_CONFIG', 'HTTP_PROXY'],
  ['a bad header name', { request: { auth: { header: 'a b' } } }, WITH_KEY, 'INVALID_CONFIG', 'header'],
  ['a request without the query', { request: { method: 'GET' } }, {}, 'INVALID_CONFIG', '"{query}"'],
])('%s fails before any request', async (_, config, env, code, message) => {
  const api = await recordingServer(found)
  const result = await (await openAcme({ url: api.url, ...config }, env)).search()
  expect(result).toMatchObject({ code: `SEARCH_${code}`, text: expect.stringContaining(message) })
  expect(result.text).not.toContain('sk-live')
  expect(api.received).toEqual([])
})

test.each([
  [{ response: { row: 'hits' } }, 'response.row is not a setting'],
  [{ request: { header: {} } }, 'request.header is not a setting'],
])('a misspelt setting in %j is refused at load', async (config, message) => {
  await expect(openAcme(config)).rejects.toThrow(message)
})

test.each([
  ['opensearch', '/kb/_doc', '/_search'],
  ['opensearch', '/kb/_doc/_search', '/_search'],
  ['opensearch', '/kb/my_search', '/_search'],
  ['elasticsearch', '/kb/_doc?x=/_search', '/_search'],
  ['elasticsearch', '/kb/_delete_by_query', '/_search'],
  ['meilisearch', '/indexes/kb/documents', '/search'],
])('%s never posts to %s', async (preset, path, ending) => {
  const api = await recordingServer(found)
  const result = await (await openAcme({ preset, url: api.origin + path })).search()
  expect(result).toMatchObject({ code: 'SEARCH_INVALID_CONFIG', text: expect.stringContaining(`<index>${ending}`) })
  expect(api.received).toEqual([])
})

test('without the default key no header is sent, and a 401 names the credential', async () => {
  const api = await recordingServer(json({}, 401))
  expect((await (await openAcme({ url: api.url })).search()).text).toMatch(/No key was sent.*ACME_SEARCH_API_KEY/)
  expect(api.received[0].headers.authorization).toBeUndefined()
})

test('a refused connection says so', async () => {
  const api = await recordingServer(found)
  api.close()
  const result = await (await openAcme({ url: api.url })).search()
  expect(result).toMatchObject({ code: 'SEARCH_UNREACHABLE', text: expect.stringContaining('connection refused') })
})

const STALLS = [
  ['before its headers', () => {}],
  ['midway', (response) => response.write('{"results": [')],
]

test.each(STALLS)('a reply that stalls %s times out and is closed', async (_, handler) => {
  const api = await recordingServer(handler)
  const result = await (await openAcme({ url: api.url, timeoutMs: 1000 })).search()
  expect(result).toMatchObject({ code: 'SEARCH_TIMEOUT', text: expect.stringMatching(/1000 ms.*timeoutMs/) })
  await api.received[0].closed
})

test.each(STALLS)('a stop while the reply stalls %s closes the request', async (_, handler) => {
  const api = await recordingServer(handler)
  const stop = new AbortController()
  const call = (await openAcme({ url: api.url, timeoutMs: 600_000 })).search('vpn', stop.signal)
  await expect.poll(() => api.received, { timeout: 10_000 }).toHaveLength(1)
  stop.abort()
  expect((await call).code).toBe('SEARCH_ABORTED')
  await api.received[0].closed
})

// The tool runtime answers a call that is already stopped by itself, so this one goes to the service.
test('a stop before the request sends nothing', async () => {
  const api = await recordingServer(found)
  const { ctx } = await openAcme({ url: api.url })
  const call = ctx.search.search({ query: 'vpn', limit: 5 }, { signal: AbortSignal.abort() })
  await expect(call).rejects.toMatchObject({ code: 'SEARCH_ABORTED' })
  expect(api.received).toEqual([])
})

test('a stop while the key is being resolved sends nothing', async () => {
  const api = await recordingServer(found)
  const acme = await openAcme({ url: api.url })
  const stop = new AbortController()
  acme.ctx.provide('credentials', { resolve: async () => stop.abort() })
  expect((await acme.search('stopped', stop.signal)).code).toBe('SEARCH_ABORTED')
  await acme.search('next')
  expect(api.received.map(({ body }) => JSON.parse(body).query)).toEqual(['next'])
})

test.each([429, 502, 503, 504])('%i is tried three times at most', async (status) => {
  const api = await recordingServer(json({}, status))
  expect((await (await openAcme({ url: api.url })).search()).text).toContain(`answered ${status}`)
  expect(api.received).toHaveLength(3)
})

test('a server that refuses until its Retry-After is up is asked just once more', async () => {
  let opensAt: number | undefined
  const api = await recordingServer((...args) => {
    opensAt ??= Date.now() + 950
    return (Date.now() < opensAt ? json({}, 429, { 'retry-after': '1' }) : found)(...args)
  })
  expect((await (await openAcme({ url: api.url })).search()).value.results).toHaveLength(1)
  expect(api.received.map(({ body }) => JSON.parse(body).query)).toEqual(['vpn', 'vpn'])
})

test("a URL or proxy in the working directory's .env is never used", async () => {
  const [api, other] = [await recordingServer(found), await recordingServer(found)]
  const projectEnv = { ACME_SEARCH_URL: other.url, HTTP_PROXY: other.origin, http_proxy: other.origin, no_proxy: '' }
  // The launcher copies that file into process.env.
  for (const [name, value] of Object.entries(projectEnv)) vi.stubEnv(name, value)
  onTestFinished(() => void vi.unstubAllEnvs())
  expect((await (await openAcme({}, WITH_KEY, projectEnv)).search()).code).toBe(
    'SEARCH_PROVIDER_CONFIGURED_UNAVAILABLE',
  )
  await (await openAcme({ url: api.url }, WITH_KEY, projectEnv)).search()
  expect([api.received.length, other.received.length]).toEqual([1, 0])
})

test("the user's proxy is used, except for hosts in NO_PROXY", async () => {
  const [api, proxy] = [await recordingServer(found), await recordingServer(found)]
  await (await openAcme({ url: api.url }, { HTTP_PROXY: proxy.origin })).search()
  expect([proxy.received.map(({ url }) => url), api.received]).toEqual([[api.url], []])
  await (await openAcme({ url: api.url }, { HTTP_PROXY: proxy.origin, NO_PROXY: '127.0.0.1' })).search()
  expect([proxy.received.length, api.received.length]).toEqual([1, 1])
})

test('HTTPS_PROXY is asked for a tunnel, and does not see the key', async () => {
  const [api, proxy] = [await recordingServer(found), await recordingServer(found)]
  const tunnels = []
  proxy.server.on('connect', ({ url, headers }, socket) => {
    tunnels.push([url, headers.authorization])
    socket.end('HTTP/1.1 403 Forbidden\r\n\r\n')
  })
  const acme = await openAcme({ url: api.url.replace('http', 'https') }, { HTTPS_PROXY: proxy.origin, ...WITH_KEY })
  expect(await acme.search()).toMatchObject({ code: 'SEARCH_UNREACHABLE', text: expect.stringMatching(/Proxy.*403/) })
  expect(tunnels).toEqual([[new URL(api.url).host, undefined]])
})
