import * as fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { answerer, failure, provider, request, start } from './setup.ts'

const notes = (id, overrides = {}) => provider(id, { kind: 'notes', ...overrides })
const off = { available: () => false }

describe.each(['search', 'searchNotes'])('%s', (method) => {
  test.each([
    ['no provider', [], undefined, 'UNAVAILABLE', 'enable one'],
    ['no usable provider', [notes('a', off)], undefined, 'UNAVAILABLE', 'enable one'],
    ['several usable providers', [notes('c'), notes('b', off), notes('a')], undefined, 'AMBIGUOUS', '("a", "c")'],
    ['an unknown id', [notes('b'), notes('a')], 'x', 'CONFIGURED_MISSING', 'registered: "a", "b"'],
    ['an id and no provider', [], 'x', 'CONFIGURED_MISSING', 'registered: none'],
    ['the id of an unusable provider', [notes('a', off), notes('b')], 'a', 'CONFIGURED_UNAVAILABLE', '"a"'],
  ])('fails for %s, and searches nothing', async (_, providers, id, code, words) => {
    const ctx = await start(...providers)
    const error = await failure(ctx.search[method](request, { provider: id }), `SEARCH_PROVIDER_${code}`)
    expect(error.message).toContain(words)
    for (const { search } of providers) expect(search).not.toHaveBeenCalled()
  })

  test('chooses anew at each call', async () => {
    let usable = 'a'
    const ctx = await start(...['a', 'b'].map((id) => notes(id, { available: () => usable === id })))
    expect(await answerer(ctx.search[method](request))).toBe('a')
    usable = 'b'
    expect(await answerer(ctx.search[method](request))).toBe('b')
  })

  test.each([undefined, 'a'])('names a provider whose available() throws (id: %s)', async (id) => {
    const available = () => {
      throw new Error('bad setting')
    }
    const ctx = await start(notes('a', { available }))
    const error = await failure(ctx.search[method](request, { provider: id }), 'SEARCH_PROVIDER_ERROR')
    expect(error.message).toBe('Search provider "a" failed: bad setting')
  })
})

test('a provider of another kind never answers or hinders a search of notes', async () => {
  const ctx = await start(provider('acme'), notes('mine'))
  expect(await answerer(ctx.search.searchNotes(request))).toBe('mine')
  await failure(ctx.search.searchNotes(request, { provider: 'acme' }), 'SEARCH_UNSUPPORTED')
})

function expected(specs, method, id) {
  const fits = (spec) => method === 'search' || spec.kind === 'notes'
  if (id === undefined) {
    const usable = specs.filter((spec) => spec.usable && fits(spec))
    if (usable.length === 1) return usable[0].id
    return usable.length ? 'SEARCH_PROVIDER_AMBIGUOUS' : 'SEARCH_PROVIDER_UNAVAILABLE'
  }
  const spec = specs.find((each) => each.id === id)
  if (!spec) return 'SEARCH_PROVIDER_CONFIGURED_MISSING'
  if (!spec.usable) return 'SEARCH_PROVIDER_CONFIGURED_UNAVAILABLE'
  return fits(spec) ? id : 'SEARCH_UNSUPPORTED'
}

test('load order changes neither the choice nor the message', async () => {
  const ids = fc.constantFrom(...'abcde')
  const spec = fc.record({ id: ids, usable: fc.boolean(), kind: fc.constantFrom('notes', undefined) })
  const twoOrders = fc
    .uniqueArray(spec, { selector: ({ id }) => id, maxLength: 5 })
    .chain((specs) => fc.tuple(fc.constant(specs), fc.shuffledSubarray(specs, { minLength: specs.length })))
  const methods = fc.constantFrom('search', 'searchNotes')
  await fc.assert(
    fc.asyncProperty(twoOrders, methods, fc.oneof(ids, fc.constant(undefined)), async (orders, method, named) => {
      const [first, second] = await Promise.all(
        orders.map(async (specs) => {
          const ctx = await start(
            ...specs.map(({ id, usable, kind }) => provider(id, { kind, available: () => usable })),
          )
          const call = answerer(ctx.search[method](request, { provider: named }))
          return call.then(
            (id) => [id],
            (error) => [error.code, error.message],
          )
        }),
      )
      expect(second).toEqual(first)
      expect(first[0]).toBe(expected(orders[0], method, named))
    }),
    { seed: 1, numRuns: 50 },
  )
})
