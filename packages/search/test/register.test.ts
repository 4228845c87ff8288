import { Context } from '@deepseek-ai/cordis'
import { expect, test, vi } from 'vitest'
import SearchService from '../src/index.ts'
import { answerer, failure, mount, provider, request, start } from './setup.ts'

test('disposing of a plugin removes its provider and no other', async () => {
  const ctx = await start(provider('stays'))
  const plugin = await mount(ctx, provider('goes'))
  expect(await answerer(ctx.search.search(request, { provider: 'goes' }))).toBe('goes')
  await plugin.dispose()
  await failure(ctx.search.search(request, { provider: 'goes' }), 'SEARCH_PROVIDER_CONFIGURED_MISSING')
  expect(await answerer(ctx.search.search(request))).toBe('stays')
})

test('the returned function removes the provider, and never a successor with its id', async () => {
  const ctx = await start()
  const remove = ctx.search.register(provider('a'))
  remove()
  await failure(ctx.search.search(request), 'SEARCH_PROVIDER_UNAVAILABLE')
  await mount(ctx, provider('a'))
  remove()
  expect(await answerer(ctx.search.search(request))).toBe('a')
})

test('a duplicate id is refused, and the first provider stays', async () => {
  const first = provider('a')
  const ctx = await start(first)
  expect((await failure(mount(ctx, provider('a')), 'SEARCH_DUPLICATE_PROVIDER')).message).toContain('"a"')
  await ctx.search.search(request)
  expect(first.search).toHaveBeenCalledOnce()
})

test('a provider that is loaded before the service registers whenever the service starts', async () => {
  const ctx = new Context()
  await mount(ctx, provider('early'))
  for (let starts = 0; starts < 2; starts++) {
    const service = await ctx.plugin(SearchService)
    await vi.waitFor(async () => expect(await answerer(ctx.search.search(request))).toBe('early'))
    await service.dispose()
    expect(ctx.get('search')).toBeUndefined()
  }
})

test('providerIds lists what is registered now', async () => {
  const ctx = await start(provider('a'))
  const plugin = await mount(ctx, provider('b'))
  expect(ctx.search.providerIds()).toEqual(['a', 'b'])
  await plugin.dispose()
  expect(ctx.search.providerIds()).toEqual(['a'])
})
