import { getEventListeners } from 'node:events'
import { HarnessError } from '@deepseek-ai/dsh-llm'
import { describe, expect, test, vi } from 'vitest'
import { SearchError } from '../src/index.ts'
import { failure, provider, request, start } from './setup.ts'

const hits = (length) => Array.from({ length }, (_, index) => ({ url: `file:///${index}.md` }))

describe.each(['search', 'searchNotes'])('%s', (method) => {
  async function serve(overrides = {}) {
    const source = provider('a', { kind: 'notes', ...overrides })
    const ctx = await start(source)
    return {
      source,
      call: (fields = {}, signal = undefined) => ctx.search[method]({ ...request, ...fields }, { signal }),
    }
  }

  test.each([
    ['an empty query', { query: '' }, 'query is empty'],
    ['a blank query', { query: ' \n\u3000' }, 'query is empty'],
    ['a query past the limit', { query: 'x'.repeat(4001) }, '4001 characters; the limit is 4000'],
    ...[0, -1, 101, 1.5, Number.NaN].map((limit) => [`limit ${limit}`, { limit }, `limit is ${limit}.`]),
    ...[-1, 0.5, Number.POSITIVE_INFINITY].map((offset) => [`offset ${offset}`, { offset }, `offset is ${offset}.`]),
  ])('refuses %s before the provider sees it', async (_, fields, words) => {
    const { source, call } = await serve()
    expect((await failure(call(fields), 'SEARCH_INVALID_REQUEST')).message).toContain(words)
    expect(source.search).not.toHaveBeenCalled()
  })

  test.each([
    ['the longest query', { query: '缓'.repeat(4000) }],
    ['the lowest limit', { limit: 1 }],
    ['the highest limit', { limit: 100 }],
    ['defaults that need no feature', { mode: 'ranked', offset: 0 }],
  ])('hands %s to the provider unchanged', async (_, fields) => {
    const { source, call } = await serve()
    await call(fields)
    expect(source.search).toHaveBeenCalledExactlyOnceWith({ ...request, ...fields }, undefined)
  })

  test.each([
    ['exact', { mode: 'exact' }, 'offset'],
    ['offset', { offset: 5 }, 'exact'],
  ])('sends %s only to a provider that declares it', async (feature, fields, other) => {
    for (const features of [undefined, [other]]) {
      const { source, call } = await serve({ features })
      expect((await failure(call(fields), 'SEARCH_UNSUPPORTED')).message).toContain(`support ${feature}`)
      expect(source.search).not.toHaveBeenCalled()
    }
    const { source, call } = await serve({ features: [feature] })
    await call(fields)
    expect(source.search).toHaveBeenCalledWith({ ...request, ...fields }, undefined)
  })

  test('caps a result that is too long, says so, and keeps its other fields', async () => {
    const result = { hits: hits(6), truncated: false, total: 6, notices: ['A typo was corrected.'] }
    const { call } = await serve({ search: async () => result })
    expect(await call()).toEqual({ ...result, hits: hits(5), truncated: true })
    expect(result.hits).toHaveLength(6)
  })

  test.each([0, 5])('returns a result of %i hits as it is', async (count) => {
    const { call } = await serve({ search: async () => ({ hits: hits(count), truncated: false }) })
    expect(await call()).toEqual({ hits: hits(count), truncated: false })
  })

  test('never starts a call that is already stopped', async () => {
    const { source, call } = await serve()
    await failure(call({}, AbortSignal.abort()), 'SEARCH_ABORTED')
    expect(source.search).not.toHaveBeenCalled()
  })

  test.each([
    ['ignores the signal', () => {}],
    ['fails', ({ reject }) => reject(new Error('socket closed'))],
    ['answers', ({ resolve }) => resolve({ hits: [], truncated: false })],
  ])('reports a stop as a stop when the provider then %s', async (_, react) => {
    const stop = new AbortController()
    const work = Promise.withResolvers()
    stop.signal.addEventListener('abort', () => react(work))
    const search = vi.fn(() => work.promise)
    const { call } = await serve({ search })
    const pending = call({}, stop.signal)
    await vi.waitFor(() => expect(search).toHaveBeenCalled())
    stop.abort()
    await failure(pending, 'SEARCH_ABORTED')
    expect(search.mock.calls[0][1].aborted).toBe(true)
  })

  test('leaves no listener on the signal after a success or a failure', async () => {
    const { signal } = new AbortController()
    const { source, call } = await serve()
    await call({}, signal)
    source.search.mockRejectedValue(new Error('down'))
    await failure(call({}, signal), 'SEARCH_PROVIDER_ERROR')
    await vi.waitFor(() => expect(getEventListeners(signal, 'abort')).toEqual([]))
  })

  test("passes on a provider's coded error, which DSH knows as its own", async () => {
    const error = new SearchError('No such folder.', 'SEARCH_ROOT_UNAVAILABLE')
    const { call } = await serve({ search: () => Promise.reject(error) })
    await expect(call()).rejects.toBe(error)
    expect(error).toBeInstanceOf(HarnessError)
  })

  test.each([new Error('disk full'), 'disk full'])(
    'names the provider that throws or rejects with %o',
    async (cause) => {
      const throwing = () => {
        throw cause
      }
      for (const search of [throwing, async () => throwing()]) {
        const { call } = await serve({ search })
        const error = await failure(call(), 'SEARCH_PROVIDER_ERROR')
        expect(error).toMatchObject({ message: 'Search provider "a" failed: disk full', cause })
      }
    },
  )

  test.each([undefined, {}])('names the provider that returns %o for a result', async (result) => {
    const { call } = await serve({ search: async () => result })
    expect((await failure(call(), 'SEARCH_PROVIDER_ERROR')).message).toContain('"a"')
  })
})
