import * as fc from 'fast-check'
import { expect, onTestFinished, test, vi } from 'vitest'
import { SearchError } from '../src/index.ts'
import { failure, mount, provider, request, start } from './setup.ts'

const giving = (id, hits, rest = {}) =>
  provider(id, {
    search: async () => ({ hits: hits.map((hit) => (hit.url ? hit : { url: hit })), truncated: false, ...rest }),
  })
const failing = (id, code) => provider(id, { search: () => Promise.reject(new SearchError(`${id} broke.`, code)) })
const silent = (id) => provider(id, { search: vi.fn(() => new Promise(() => {})) })
const urls = ({ hits }) => hits.map(({ url }) => url)

async function searchAll(providers, options = {}, limit = 5) {
  const ctx = await start(...providers)
  return ctx.search.searchSources({ ...request, limit }, { providers: providers.map(({ id }) => id), ...options })
}

function useFakeTimers() {
  vi.useFakeTimers()
  onTestFinished(() => void vi.useRealTimers())
}

test('the fused list is that of plain reciprocal rank fusion', async () => {
  const lists = fc.array(fc.array(fc.constantFrom(...'abcdefgh'), { maxLength: 5 }), { minLength: 1, maxLength: 4 })
  await fc.assert(
    fc.asyncProperty(lists, fc.integer({ min: 5, max: 9 }), async (given, limit) => {
      const unique = given.map((list) => [...new Set(list)])
      const score = (url) =>
        unique.reduce((sum, list) => sum + (list.includes(url) ? 1 / (61 + list.indexOf(url)) : 0), 0)
      const all = [...new Set(given.flat())].sort((a, b) => score(b) - score(a))
      const result = await searchAll(
        given.map((list, index) => giving(`s${index}`, list)),
        {},
        limit,
      )
      expect(urls(result)).toEqual(all.slice(0, limit))
      expect(result.truncated).toBe(all.length > limit)
      for (const { url, source } of result.hits) expect(given[source.slice(1)]).toContain(url)
    }),
    { seed: 1, numRuns: 200 },
  )
})

test('a whole match wins a tie with a partial one, and weak hits come last', async () => {
  const notes = giving('notes', [
    { url: 'partial', match: 'partial' },
    { url: 'weak', match: 'weak' },
  ])
  expect(urls(await searchAll([notes, giving('wiki', ['1', '2', '3'])]))).toEqual(['1', 'partial', '2', '3', 'weak'])
})

test('failures, skipped files and notices keep their source', async () => {
  const rest = {
    truncated: true,
    skipped: [{ path: 'x.md', reason: 'binary' }],
    skippedCount: 30,
    notices: ['Partial.'],
  }
  const providers = [giving('a', ['1'], rest), failing('b', 'SEARCH_INDEX_BUILDING')]
  expect(await searchAll(providers, { providers: ['a', 'b', 'a', 'typo'] })).toEqual({
    hits: [{ url: '1', source: 'a' }],
    truncated: true,
    failures: [
      { source: 'b', code: 'SEARCH_INDEX_BUILDING', message: 'b broke.' },
      { source: 'typo', code: 'SEARCH_PROVIDER_CONFIGURED_MISSING', message: expect.stringContaining('"typo"') },
    ],
    skipped: [{ source: 'a', path: 'x.md', reason: 'binary' }],
    skippedCount: 30,
    notices: ['a: Partial.'],
  })
})

test('a source that misses the deadline is stopped and named, and an earlier failure keeps its own code', async () => {
  const slow = silent('slow')
  const result = await searchAll([slow, giving('a', ['1']), failing('b', 'SEARCH_UNSUPPORTED')], { deadlineMs: 20 })
  expect(urls(result)).toEqual(['1'])
  expect(result.failures.map(({ code }) => code)).toEqual(['SEARCH_DEADLINE_EXCEEDED', 'SEARCH_UNSUPPORTED'])
  expect(slow.search.mock.calls[0][1].aborted).toBe(true)
})

test('a lone source may outlast the deadline', async () => {
  const search = () => new Promise((resolve) => setTimeout(resolve, 30, { hits: [{ url: '1' }], truncated: false }))
  expect(urls(await searchAll([provider('a', { search })], { deadlineMs: 1 }))).toEqual(['1'])
})

test('a finished call leaves no timer to hold the process open', async () => {
  const ctx = await start(provider('a'), provider('b'))
  useFakeTimers()
  await ctx.search.searchSources(request, { providers: ['a', 'b'] })
  expect(vi.getTimerCount()).toBe(0)
})

test.for([
  ['SEARCH_INDEX_BUILDING', 'SEARCH_INDEX_BUILDING'],
  ['SEARCH_UNSUPPORTED', 'SEARCH_ALL_SOURCES_FAILED'],
])('when all fail, the last with %s, the call is %s and gives each reason', async ([last, code]) => {
  const error = await failure(searchAll([failing('a', 'SEARCH_INDEX_BUILDING'), failing('b', last)]), code)
  expect(error.message).toBe('Every source failed.\na: a broke.\nb: b broke.')
})

test('a stop is SEARCH_ABORTED, even after one source has answered', async () => {
  const slow = silent('slow')
  await failure(searchAll([provider('a'), slow], { signal: AbortSignal.timeout(50) }), 'SEARCH_ABORTED')
  expect(slow.search.mock.calls[0][1].aborted).toBe(true)
})

test('without a list, one provider is chosen and several are ambiguous', async () => {
  expect((await searchAll([provider('a')], { providers: [] })).hits).toEqual([{ url: 'a', source: 'a' }])
  await failure(searchAll([provider('a'), provider('b')], { providers: [] }), 'SEARCH_PROVIDER_AMBIGUOUS')
})

test('search/change fires once a provider has come, and once it has gone', async () => {
  const ctx = await start()
  const seen = []
  ctx.on('search/change', () => void seen.push(ctx.search.isAvailable('a')))
  await (await mount(ctx, provider('a'))).dispose()
  expect(seen).toEqual([true, false])
})
