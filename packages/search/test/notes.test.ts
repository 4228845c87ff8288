import * as fc from 'fast-check'
import { expect, test, vi } from 'vitest'
import { failure, provider, request, start } from './setup.ts'

const INVALID = 'SEARCH_INVALID_REQUEST'

function vault(overrides = {}) {
  return provider('vault', {
    kind: 'notes',
    features: ['filters', 'offset'],
    list: vi.fn(async () => ({ notes: [{ path: 'a' }, { path: 'b' }], total: 2 })),
    read: vi.fn(async () => ({ line: 1, text: 'one' })),
    ...overrides,
  })
}

test('listing and reading choose the provider of notes, and a list is capped again', async () => {
  const { search } = await start(provider('web'), vault())
  expect(await search.listNotes({ limit: 1 })).toEqual({ notes: [{ path: 'a' }], total: 2 })
  expect((await search.readNote({ note: 'a' })).text).toBe('one')
  await failure(search.listNotes({ limit: 1 }, { provider: 'web' }), 'SEARCH_UNSUPPORTED')
  await failure(search.readNote({ note: 'a' }, { provider: 'web' }), 'SEARCH_UNSUPPORTED')
})

test('a stop ends a list or a read that hangs', async () => {
  const hang = () => new Promise(() => {})
  const { search } = await start(vault({ list: hang, read: hang }))
  const stop = new AbortController()
  const calls = [search.listNotes({ limit: 1 }, stop), search.readNote({ note: 'a' }, stop)]
  stop.abort()
  await Promise.all(calls.map((call) => failure(call, 'SEARCH_ABORTED')))
})

test('a provider without the filters feature is refused filters, but empty ones are no filters', async () => {
  const source = vault({ features: [] })
  const { search } = await start(source)
  await failure(search.search({ ...request, filters: { tags: ['a'] } }), 'SEARCH_UNSUPPORTED')
  await failure(search.listNotes({ limit: 1, filters: { folder: 'a' } }), 'SEARCH_UNSUPPORTED')
  await search.searchNotes({ ...request, filters: { folder: ' ', tags: [''], properties: [], after: '', before: '' } })
  expect(source.search.mock.calls[0][0]).toStrictEqual(request)
})

test('well-formed filters reach the provider, trimmed', async () => {
  const source = vault()
  const filters = {
    tags: ['#a/b', 'c#', 'two words', '读书'],
    properties: ['dc:title', 'due date = 3', 'url=https://a.example/?b=c', 'note=a: b'],
    after: '2024-02-29',
    before: '2024-02-29',
  }
  await (await start(source)).search.listNotes({ limit: 1, filters: { ...filters, folder: ' work ' } })
  expect(source.list.mock.calls[0][0].filters).toEqual({ ...filters, folder: 'work' })
})

test.for([
  ...['2026-02-29', '2026-04-31', '2026-13-01', '2026-9-3', '2026-09', '03/09/2026', '2026-09-03T10:00'].flatMap(
    (day) => [
      [{ after: day }, 'YYYY-MM-DD'],
      [{ before: day }, 'YYYY-MM-DD'],
    ],
  ),
  [{ after: '2026-09-04', before: '2026-09-03' }, 'Swap them'],
  ...['#', 'a, b', '甲，乙', '#a #b'].map((tag) => [{ tags: [tag] }, 'one tag per item']),
  ...['=a', 'a=', 'a: b', 'a:: b', 'a!=b', 'a==b', 'a>3', 'a<=3'].map((each) => [{ properties: [each] }, 'key=value']),
  [{ tags: Array(21).fill('a') }, 'the limit is 20'],
  [{ folder: 'a'.repeat(501) }, 'the limit is 500'],
  [{ properties: ['a'.repeat(501)] }, 'the limit is 500'],
])('the filter %j is refused with advice', async ([filters, advice]) => {
  const { search } = await start(vault())
  expect((await failure(search.searchNotes({ ...request, filters }), INVALID)).message).toContain(advice)
  expect((await failure(search.listNotes({ limit: 1, filters }), INVALID)).message).toContain(advice)
})

test.for([
  ['readNote', { note: ' ' }, 'note is empty'],
  ['readNote', { note: 'a'.repeat(4097) }, 'the limit is 4096'],
  ['readNote', { note: 'a', line: -1 }, 'line is -1'],
  ['readNote', { note: 'a', line: 1.5 }, 'line is 1.5'],
  ['readNote', { note: 'a', line: 1, column: 0 }, 'column is 0'],
  ['readNote', { note: 'a', column: 9 }, 'Give the line too'],
  ['readNote', { note: 'a', limit: 0 }, 'limit is 0'],
  ['readNote', { note: 'a', maxLength: 0 }, 'maxLength is 0'],
  ['listNotes', { limit: 101 }, 'from 1 to 100'],
  ['listNotes', { limit: 1, offset: -1 }, 'offset is -1'],
])('%s refuses a request that is out of range (%#)', async ([method, bad, advice]) => {
  const { search } = await start(vault())
  expect((await failure(search[method](bad), INVALID)).message).toContain(advice)
})

test('line 0 reads from the start', async () => {
  const source = vault()
  await (await start(source)).search.readNote({ note: 'a', line: 0 })
  expect(source.read.mock.calls[0][0]).toStrictEqual({ note: 'a' })
})

test('a provider that ignores the bounds of a read is capped, and the pages add up to the note', async () => {
  let lines = []
  const read = async ({ line = 1, column = 1 }) => {
    const rest = lines.slice(line - 1).join('\n')
    return { line, column, text: rest.slice(column - 1) }
  }
  const { search } = await start(vault({ read }))
  const note = fc.string({ unit: fc.constantFrom('a', '😀', '\n'), maxLength: 40, size: 'max' })
  const size = (min) => fc.integer({ min, max: 8 })
  const pages = fc.asyncProperty(note, size(1), size(2), async (whole, limit, maxLength) => {
    lines = whole.split('\n')
    let seen = ''
    for (let at = { line: 1 }; at; ) {
      const { text, next } = await search.readNote({ note: 'a', limit, maxLength, ...at })
      expect(text.length <= maxLength && text.split('\n').length <= limit && text.isWellFormed()).toBe(true)
      seen += next && !next.column ? `${text}\n` : text
      at = next
    }
    expect(seen).toBe(whole)
  })
  await fc.assert(pages, { seed: 1 })
})

test('indexing reports progress to the caller and as an event, and gives the status', async () => {
  const index = async ({ rebuild, onProgress }) => {
    onProgress({ done: 1, total: 2 })
    return { notes: rebuild ? 2 : 0 }
  }
  const ctx = await start(provider('web'), vault({ index }))
  const [onProgress, listener] = [vi.fn(), vi.fn()]
  ctx.on('search/index-progress', listener)
  expect(await ctx.search.indexNotes({ rebuild: true, onProgress })).toEqual({ notes: 2 })
  expect(onProgress.mock.calls).toEqual([[{ done: 1, total: 2 }]])
  expect(listener.mock.calls).toEqual([[{ done: 1, total: 2 }, 'vault']])
  await failure(ctx.search.indexNotes({}, { provider: 'web' }), 'SEARCH_UNSUPPORTED')
})

test('a stop ends indexing that hangs, and its progress', async () => {
  const index = vi.fn(() => new Promise(() => {}))
  const { search } = await start(vault({ index }))
  const [stop, onProgress] = [new AbortController(), vi.fn()]
  const call = search.indexNotes({ onProgress }, stop)
  stop.abort()
  await failure(call, 'SEARCH_ABORTED')
  const [request, signal] = index.mock.calls[0]
  request.onProgress({ done: 1, total: 2 })
  expect(signal.aborted).toBe(true)
  expect(onProgress).not.toHaveBeenCalled()
})
