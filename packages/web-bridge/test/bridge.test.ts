import { Context } from '@deepseek-ai/cordis'
import { WebRuntime } from '@deepseek-ai/dsh-web'
import SearchService from '@dsh-search/search'
import { expect, onTestFinished, test } from 'vitest'
import * as bridge from '../src/index.ts'

async function start(answer, providers = ['notes']) {
  const ctx = new Context()
  onTestFinished(() => ctx.fiber.dispose())
  await ctx.plugin(SearchService)
  await ctx.plugin(WebRuntime, { searchProvider: 'dsh-search' })
  const fiber = await ctx.plugin(bridge, { providers })
  ctx.search.register({ id: 'notes', available: () => true, search: async () => ({ truncated: false, ...answer }) })
  return { fiber, search: (request = {}, signal) => ctx.web.search({ query: 'q', ...request }, signal) }
}

test('marks, skipped notes, notices and failures all reach the web result', async () => {
  const hits = [
    { url: 'file:///n/a.md#L2', path: 'a.md', line: 2, snippet: 'otter', match: 'partial' },
    { url: 'https://bare.test/' },
  ]
  const { search } = await start({ hits, skipped: [{ path: 'x.md', reason: 'binary' }], notices: ['Corrected.'] }, [
    'notes',
    'wiki',
  ])
  const { sources, content } = await search({ maxResults: 500 })
  expect(sources).toStrictEqual([{ url: hits[0].url, title: 'a.md:2', snippet: '[partial] otter' }, hits[1]])
  for (const part of ['[partial]:', 'wiki failed', 'notes: Corrected.', 'x.md (binary)'])
    expect(content).toContain(part)
})

test('an empty result says so beside its caveats', async () => {
  expect((await (await start({ hits: [], notices: ['Partial.'] })).search()).content).toBe(
    'No results.\nnotes: Partial.',
  )
})

test('a stop and a missing source keep their codes', async () => {
  const { search } = await start({ hits: [] }, ['wiki'])
  await expect(search()).rejects.toMatchObject({ code: 'SEARCH_PROVIDER_CONFIGURED_MISSING' })
  await expect(search({}, AbortSignal.abort())).rejects.toMatchObject({ code: 'SEARCH_ABORTED' })
})

test('disposing of the bridge takes it out of the web service', async () => {
  const { fiber, search } = await start({ hits: [] })
  await fiber.dispose()
  await expect(search()).rejects.toMatchObject({ code: 'WEB_PROVIDER_CONFIGURED_MISSING' })
})
