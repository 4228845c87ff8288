import { Context } from '@deepseek-ai/cordis'
import { expect, onTestFinished, vi } from 'vitest'
import SearchService, { SearchError } from '../src/index.ts'

export const request = { query: 'cache', limit: 5 }

/** A provider whose one hit has its id as the URL. */
export function provider(id, overrides = {}) {
  const search = vi.fn(async () => ({ hits: [{ url: id }], truncated: false }))
  return { id, available: () => true, search, ...overrides }
}

/** Loads a plugin that registers `source`, and resolves to its fiber. */
export async function mount(ctx, source) {
  return await ctx.plugin({ inject: ['search'], apply: (scope) => void scope.search.register(source) })
}

export async function start(...providers) {
  const ctx = new Context()
  const service = await ctx.plugin(SearchService)
  onTestFinished(() => service.dispose())
  for (const source of providers) await mount(ctx, source)
  return ctx
}

/** Expects `call` to reject with a `SearchError` of that code, and returns the error. */
export async function failure(call, code) {
  await expect(call).rejects.toBeInstanceOf(SearchError)
  await expect(call).rejects.toMatchObject({ code })
  return call.catch((error) => error)
}

export async function answerer(call) {
  return (await call).hits[0].url
}
