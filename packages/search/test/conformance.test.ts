import { setImmediate } from 'node:timers/promises'
import { expect, test } from 'vitest'
import { SearchError } from '../src/index.ts'
import { conformanceChecks } from '../src/testing.ts'

const NOTES = { 'a.md': ['# A', 'an otter'], 'b.md': ['otter pup', 'more'], 'c.md': ['heron'] }

const whole = (path) => ({ path, version: '1', text: NOTES[path]?.join('\n') ?? '' })

/** A plain provider that keeps every rule. */
function sound({ isBroken = false }) {
  const lines = Object.entries(NOTES).flatMap(([path, texts]) =>
    texts.map((snippet, at) => ({ url: `file:///${path}#L${at + 1}`, path, line: at + 1, snippet })),
  )
  return {
    id: 'plain',
    kind: 'notes',
    features: ['exact', 'offset', 'filters'],
    available: () => true,
    async search({ query, limit, offset = 0, mode, filters }, signal) {
      signal?.throwIfAborted()
      if (isBroken) throw new SearchError('The source is down.', 'SEARCH_UNREACHABLE')
      const words = mode === 'exact' ? [query] : query.split(' ')
      const passes = Object.entries(filters ?? {}).every(([name, value]) => name === 'before' && value > '2026')
      const all = lines.filter(({ snippet }) => passes && words.some((word) => snippet.includes(word)))
      return { hits: all.slice(offset, offset + limit), total: all.length, truncated: offset + limit < all.length }
    },
    async read({ note, line = 1 }) {
      if (!NOTES[note]) throw new SearchError('No such note.', 'SEARCH_NOTE_NOT_FOUND')
      return { path: note, text: NOTES[note].slice(line - 1).join('\n') }
    },
    list: async ({ limit }) => ({ notes: Object.keys(NOTES).slice(0, limit), total: 3 }),
    index: async () => ({ notes: 3 }),
    bulk: {
      versions: async () => ({
        notes: Object.keys(NOTES).map((path) => ({ ...whole(path), length: whole(path).text.length })),
      }),
      read: async (paths) => paths.filter((path) => NOTES[path]).map(whole),
    },
  }
}

/** The suite for the sound provider, with the members that `fault` returns in place of its own. */
function checksWith(fault, query = 'otter') {
  const apply = (ctx, config) => {
    const { scope = ctx, ...changes } = fault(sound(config), ctx)
    scope.search.register({ ...sound(config), ...changes })
  }
  return conformanceChecks({ plugin: { inject: ['search'], apply }, query, brokenConfig: { isBroken: true } })
}

const onRequest = (change) => (good) => ({
  search: async (request, signal) => good.search({ ...request, ...change(request) }, signal),
})
const onResult = (change) => (good) => ({
  async search(request, signal) {
    const result = await good.search(request, signal)
    return { ...result, ...change(result) }
  },
})
const onHit = (fields) => onResult(({ hits }) => ({ hits: hits.map((hit) => ({ ...hit, ...fields })) }))
const onError = (handle) => (good) => ({ search: (...args) => good.search(...args).catch(handle) })
const withoutFilter = (name) =>
  onRequest(({ filters }) => ({
    filters: Object.fromEntries(Object.entries({ ...filters }).filter(([key]) => key !== name)),
  }))

const FAULTS = {
  'has an id, and says at once that it is available': {
    'an empty id': () => ({ id: '' }),
    'an async check': () => ({ available: async () => true }),
  },
  'gives well-formed hits': {
    'a relative URL': onHit({ url: '/pages/1' }),
    'a null title': onHit({ title: null }),
    'an empty snippet': onHit({ snippet: '' }),
    'a local date': onHit({ publishedAt: '3/14/2026' }),
    'a highlight past the end': onHit({ highlights: [[0, 99]] }),
    'overlapping highlights': onHit({
      highlights: [
        [0, 3],
        [2, 4],
      ],
    }),
    'no hits at all': onResult(() => ({ hits: [] })),
  },
  'keeps to the limit, with the best hit first': {
    'an ignored limit': onRequest(() => ({ limit: 100 })),
    'sorting after the cut': onResult(({ hits }) => ({ hits: hits.toReversed() })),
  },
  'says whether more hits follow': {
    'never truncated': onResult(() => ({ truncated: false })),
    'always truncated': onResult(() => ({ truncated: true })),
    "the page's length as total": onResult(({ hits }) => ({ total: hits.length })),
  },
  'takes finding nothing as a success': {
    'an ignored query': onRequest(() => ({ query: 'otter' })),
    'an error for no hits': onResult(({ hits }) => hits[0].url),
  },
  'takes the query as plain text': {
    'a regular expression': onRequest(({ query }) => void new RegExp(query)),
    'JSON made by joining strings': onRequest(({ query }) => JSON.parse(`{"query":"${query}"}`)),
  },
  'keeps concurrent searches apart': {
    'a shared request': (good) => ({
      async search(request, signal) {
        this.request = request
        await setImmediate()
        return good.search(this.request, signal)
      },
    }),
  },
  'heeds a stop, and works after it': {
    'an ignored signal': (good) => ({ search: (request) => good.search(request) }),
    'a signal that is kept': (good) => ({
      search(request, signal) {
        this.signal ??= signal
        return good.search(request, this.signal)
      },
    }),
  },
  'leaves with its plugin': { 'registering on the root': (_, ctx) => ({ scope: ctx.root }) },
  'honours exact': { 'an ignored mode': onRequest(() => ({ mode: 'ranked' })) },
  'honours offset': { 'an ignored offset': onRequest(() => ({ offset: 0 })) },
  'honours filters': {
    ...Object.fromEntries(
      ['folder', 'tags', 'properties', 'after', 'before'].map((name) => [`ignoring ${name}`, withoutFilter(name)]),
    ),
    'filters that nothing passes': onRequest(({ filters }) => filters && { query: 'nothing' }),
  },
  'reads each hit at its path and line': {
    'a hit without a path': onHit({ path: undefined }),
    'a URL without its line': onHit({ url: 'file:///a.md' }),
    'an ignored line': (good) => ({ read: ({ note }) => good.read({ note }) }),
    'another note': (good) => ({ read: async (request) => ({ ...(await good.read(request)), path: 'c.md' }) }),
  },
  'refuses to read a note that is not there': {
    'empty text': () => ({ read: async () => ({ text: '' }) }),
    'an error without a code': () => ({ read: () => Promise.reject(new Error('ENOENT')) }),
  },
  'lists the notes that it has indexed': {
    'another count': () => ({ index: async () => ({ notes: 2 }) }),
    'an ignored limit': (good) => ({ list: () => good.list({ limit: 100 }) }),
  },
  'hands over every note at the version that it lists': {
    'a short list': ({ bulk }) => ({ bulk: { ...bulk, versions: async () => ({ notes: [] }) } }),
    'a missing note as an empty one': ({ bulk }) => ({ bulk: { ...bulk, read: async (paths) => paths.map(whole) } }),
  },
  'rejects with a SearchError when its source fails': {
    'an empty list': onError(() => ({ hits: [], truncated: false })),
    'a bare error': onError(() => Promise.reject(new Error('down'))),
  },
}

const checks = await checksWith(() => ({}))

test.each(checks)('a sound provider $name', ({ run }) => expect(run()).resolves.toBeUndefined())

test('every check has a wrong provider', () => {
  expect(checks.map(({ name }) => name)).toEqual(Object.keys(FAULTS))
})

for (const [name, faults] of Object.entries(FAULTS)) {
  test.each(Object.entries(faults))(`"${name}" catches %s`, async (_, fault) => {
    const { run } = (await checksWith(fault)).find((check) => check.name === name)
    await expect(run()).rejects.toThrow()
  })
}

test('a provider gets no check for what it does not declare', async () => {
  const names = (await checksWith(() => ({ kind: undefined, features: ['offset'] }))).map(({ name }) => name)
  expect(names.filter((name) => /honours|read|lists/.test(name))).toEqual(['honours offset'])
})

test('a query with too few hits, an unknown feature and a plugin with no provider are each named', async () => {
  await expect((await checksWith(() => ({}), 'heron'))[1].run()).rejects.toThrow('"heron" has 1 hits')
  await expect(checksWith(() => ({ features: ['paging'] }))).rejects.toThrow('"paging" is not one of')
  await expect(conformanceChecks({ plugin() {}, query: 'otter' })).rejects.toThrow('registered 0 providers')
})
