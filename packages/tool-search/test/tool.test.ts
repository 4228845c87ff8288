import { Context } from '@deepseek-ai/cordis'
import SystemPrompt from '@deepseek-ai/dsh-system-prompt'
import ToolRuntime from '@deepseek-ai/dsh-tools'
import SearchService from '@dsh-search/search'
import { expect, onTestFinished, test, vi } from 'vitest'
import { resultCard } from '../src/card.ts'
import * as plugin from '../src/index.ts'
import { renderResults } from '../src/render.ts'

async function start(config) {
  const ctx = new Context()
  onTestFinished(() => ctx.fiber.dispose())
  for (const service of [SystemPrompt, ToolRuntime, SearchService]) await ctx.plugin(service)
  const fiber = await ctx.plugin(plugin, config)
  const add = (id, available = () => true) => {
    const search = vi.fn(async () => ({ hits: [{ url: `https://${id}.test/`, title: undefined }], truncated: false }))
    return { search, remove: ctx.search.register({ id, available, search }) }
  }
  const call = (args) =>
    ctx.tools.execute({
      callId: '1',
      name: 'knowledge_search',
      arguments: { query: 'q', ...args },
      signal: new AbortController().signal,
    })
  return { ctx, fiber, add, call }
}

test('the schema is the same as providers come and go', async () => {
  const { ctx, add } = await start({ providers: ['a', 'b'] })
  const before = ctx.tools.schemas()
  expect(before[0].parameters.properties.sources.items.enum).toEqual(['a', 'b'])
  const { remove } = add('c')
  expect(ctx.tools.schemas()).toEqual(before)
  remove()
  expect(ctx.tools.schemas()).toEqual(before)
})

test('whenAvailable offers the tool and its prompt just while that provider is set up', async () => {
  const { ctx, fiber, add } = await start({ providers: ['a'], whenAvailable: 'a' })
  const offered = async () => [
    ctx.tools.schemas().length,
    JSON.stringify(await ctx.systemPrompt.assemble()).includes('try knowledge_search'),
  ]
  let isSetUp = false
  const { remove } = add('a', () => isSetUp)
  for (isSetUp of [false, true, true, false, true]) {
    ctx.emit('search/change')
    expect(await offered()).toEqual([Number(isSetUp), isSetUp])
  }
  remove()
  expect(await offered()).toEqual([0, false])
  add('a')
  await fiber.dispose()
  ctx.emit('search/change')
  expect(await offered()).toEqual([0, false])
})

test('enabled: false offers nothing', async () => {
  expect((await start({ enabled: false })).ctx.tools.schemas()).toEqual([])
})

test('sources narrows the search, and a row with only a URL stays so', async () => {
  const { add, call } = await start({ providers: ['a', 'b'] })
  const [a] = [add('a'), add('b')]
  expect((await call({ sources: ['b'] })).value).toStrictEqual({
    results: [{ source: 'b', url: 'https://b.test/' }],
    truncated: false,
  })
  expect(a.search).not.toHaveBeenCalled()
  expect((await call({ sources: [] })).value.results).toHaveLength(2)
})

test.for([[['a']], [[]]])('sources cannot reach a provider outside the list %j', async ([providers]) => {
  const { add, call } = await start({ providers })
  const hidden = add('hidden')
  expect((await call({ sources: ['hidden'] })).error.message).toContain('sources')
  expect(hidden.search).not.toHaveBeenCalled()
})

test('the longest result still fits, with its failures and remarks', () => {
  const long = 'x\n'.repeat(9000)
  const result = { source: long, url: long, path: long, line: 1, heading: long, snippet: long, match: 'weak' }
  const failures = ['a', 'b', 'c'].map((source) => ({ source, code: 'X', message: long }))
  const skipped = [{ source: 'a', path: long, reason: long }]
  const text = renderResults({ results: [result, result], truncated: false, failures, skipped, notices: [long] })
  expect(text.length).toBeLessThan(8000)
  for (const part of ['[weak]:', 'c failed', '1 file could not', '1 more did not fit']) expect(text).toContain(part)
})

test('the card is drawn from meta alone, and not from a meta of another version', () => {
  const meta = {
    version: 1,
    query: 'q',
    truncated: false,
    notices: ['a: Partial.'],
    results: [{ source: 'a', url: 'file:///n/a.md#L2', path: 'a.md', line: 2 }],
  }
  expect(resultCard({ meta })).toMatchObject({
    card: 'web',
    title: 'q',
    answer: 'a: Partial.',
    sources: [{ title: 'a.md:2' }],
  })
  for (const other of [undefined, { ...meta, version: 2 }]) expect(resultCard({ meta: other })).toBeUndefined()
})
