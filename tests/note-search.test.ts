import { existsSync, readdirSync, readFileSync, readlinkSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { DEMO_NOTES } from '@dsh-search/profiles'
import { expect, test } from 'vitest'
import { openNotes } from './support/runtime.ts'

const NOTE = { 'a.md': 'An otter.\n' }

test('what the model and the log get is pinned', async () => {
  await using notes = await openNotes({}, { config: { root: DEMO_NOTES } })
  const { sections } = await notes.ctx.systemPrompt.assemble()
  expect(notes.ctx.tools.schemas()).toMatchSnapshot('schemas')
  expect(sections.filter(({ name }) => name === 'tool:notes')).toMatchSnapshot('prompt')
  for (const args of [{ query: 'Redis' }, { query: '缓存', mode: 'exact', limit: 2 }]) {
    const { text, meta } = await notes.call('note_search', args)
    const portable = JSON.stringify(meta).replaceAll(pathToFileURL(DEMO_NOTES).href, 'file:///notes')
    expect(text).toMatchSnapshot(`${args.query} text`)
    expect(JSON.parse(portable)).toMatchSnapshot(`${args.query} meta`)
  }
})

test('the call and its result are search cards titled with the query', async () => {
  await using notes = await openNotes(NOTE)
  const args = { query: 'otter' }
  const tool = notes.ctx.tools.get('note_search')
  expect(tool.presentCall(args)).toMatchObject({ kind: 'search', title: 'otter' })
  expect(tool.presentResult(args, await notes.call('note_search', args))).toMatchObject({
    card: 'search',
    title: 'otter',
    files: [{ path: 'a.md', matches: [{ lineNumber: 1, line: 'An otter.' }] }],
  })
})

test('concurrent calls each get their own answer, and stopping one leaves the others', async () => {
  await using notes = await openNotes({ ...NOTE, 'b.md': '水獭' })
  expect(notes.ctx.tools.get('note_search').isConcurrencySafe({ query: 'otter' })).toBe(true)
  const stop = new AbortController()
  const { searchNotes } = notes.ctx.search
  notes.ctx.search.searchNotes = function (request, options) {
    const pending = searchNotes.call(this, request, options)
    if (request.query === 'stopped') stop.abort()
    return pending
  }
  const [stopped, english, chinese] = await Promise.all([
    notes.call('note_search', { query: 'stopped' }, stop.signal),
    notes.call('note_search', { query: 'otter' }),
    notes.call('note_search', { query: '水獭' }),
  ])
  expect(stopped.error.info.code).toBe('SEARCH_ABORTED')
  expect([english, chinese].map(({ value }) => value.hits[0].path)).toEqual(['a.md', 'b.md'])
})

test('with no provider the tool is still listed, and fails with SEARCH_PROVIDER_UNAVAILABLE', async () => {
  await using notes = await openNotes(NOTE, { rows: { 'search-local-notes': { disabled: true } } })
  expect(notes.ctx.tools.schemas().map(({ name }) => name)).toContain('note_search')
  expect((await notes.call('note_search', { query: 'otter' })).error.info.code).toBe('SEARCH_PROVIDER_UNAVAILABLE')
})

test('the tool asks the provider that its config names', async () => {
  await using notes = await openNotes(NOTE, { rows: { 'search-tool-notes': { config: { provider: 'work' } } } })
  const { error } = await notes.call('note_search', { query: 'otter' })
  expect(error.info.code).toBe('SEARCH_PROVIDER_CONFIGURED_MISSING')
})

/** This process's worker threads, inotify watches, and open files below `folders`. The last two are seen on Linux only. */
function resources(folders) {
  const descriptors = existsSync('/proc/self/fd') ? readdirSync('/proc/self/fd') : []
  const open = descriptors.filter((fd) => existsSync(`/proc/self/fdinfo/${fd}`))
  return {
    workers: process.report.getReport().workers.length,
    watches: open.flatMap((fd) => readFileSync(`/proc/self/fdinfo/${fd}`, 'utf8').match(/^inotify /gm) ?? []).length,
    files: open
      .map((fd) => readlinkSync(`/proc/self/fd/${fd}`))
      .filter((file) => folders.some((folder) => file.startsWith(folder))),
  }
}

test('disposing of the plugins leaves no tool, prompt, provider, worker, watcher or open file', async () => {
  const before = resources([])
  await using notes = await openNotes(NOTE)
  const folders = [notes.root, notes.indexDir]
  await notes.call('note_search', { query: 'otter' })
  expect(resources(folders).workers).toBeGreaterThan(before.workers)

  await notes.fibers.get('search-local-notes').dispose()
  expect(resources(folders)).toEqual(before)
  expect((await notes.call('note_search', { query: 'otter' })).error.info.code).toBe('SEARCH_PROVIDER_UNAVAILABLE')

  await notes.fibers.get('search-tool-notes').dispose()
  expect(notes.ctx.tools.schemas()).toEqual([])
  expect(JSON.stringify(await notes.ctx.systemPrompt.assemble())).not.toContain('note_search')

  await notes.fibers.get('search').dispose()
  expect(notes.ctx.get('search')).toBeUndefined()
})

test.for([
  ['an empty query', { query: ' \n' }, 'SEARCH_INVALID_REQUEST', 'query is empty'],
  ['a query of 4,001 characters', { query: 'a'.repeat(4001) }, 'SEARCH_INVALID_REQUEST', 'the limit is 4000'],
  ['a limit of 0', { query: 'a', limit: 0 }, 'SEARCH_INVALID_REQUEST', 'from 1 to 100'],
  ['a limit of 101', { query: 'a', limit: 101 }, 'SEARCH_INVALID_REQUEST', 'from 1 to 100'],
  ['a negative offset', { query: 'a', offset: -1 }, 'SEARCH_INVALID_REQUEST', 'offset is -1'],
  ['no query', {}, 'INVALID_ARGS', 'query'],
  ['a query that is a number', { query: 7 }, 'INVALID_ARGS', 'query'],
  ['a limit that is text', { query: 'a', limit: '5' }, 'INVALID_ARGS', 'limit'],
  ['an unknown mode', { query: 'a', mode: 'regex' }, 'INVALID_ARGS', 'exact'],
])('%s is an error that says what is wrong', async ([, args, code, advice]) => {
  await using notes = await openNotes(NOTE)
  const { error, text } = await notes.call('note_search', args)
  expect(error.info.code).toBe(code)
  expect(text).toContain(advice)
})

test('a query and a limit at their limits are answered', async () => {
  await using notes = await openNotes(NOTE)
  const query = `otter ${Array.from({ length: 1000 }, (_, index) => `w${index}`).join(' ')}`.slice(0, 4000)
  expect((await notes.call('note_search', { query, limit: 100 })).value.hits[0].path).toBe('a.md')
})

test('a missing root is an error that names the path and the setting, and is not created', async () => {
  const root = join(DEMO_NOTES, 'no-such-folder')
  await using notes = await openNotes({}, { config: { root } })
  const { error, text } = await notes.call('note_search', { query: 'otter' })
  expect(error.info.code).toBe('SEARCH_ROOT_UNAVAILABLE')
  expect(text).toContain(root)
  expect(text).toContain('`root`')
  expect(existsSync(root)).toBe(false)
})

test('no match is a success', async () => {
  await using notes = await openNotes(NOTE)
  expect(await notes.call('note_search', { query: 'walrus' })).toMatchObject({
    isError: false,
    value: { hits: [], total: 0 },
  })
})

test('a file that is not UTF-8 or is over 32 MB is skipped, and the others are found', async () => {
  await using notes = await openNotes({
    ...NOTE,
    'gbk.md': Buffer.from([0xbb, 0xba, 0xb4, 0xe6, 0xff]),
    'huge.md': Buffer.alloc(32 * 1024 * 1024 + 1, 'otter\n'),
  })
  const { value, text } = await notes.call('note_search', { query: 'otter' })
  expect(value.hits.map(({ path }) => path)).toEqual(['a.md'])
  expect(value.skipped.map(({ path }) => path).sort()).toEqual(['gbk.md', 'huge.md'])
  expect(text).toContain('2 files could not be searched')
})

test('a long result is cut under 8,000 characters, and its offset leads to the next hit', async () => {
  await using notes = await openNotes({ 'long.md': `otter ${'word '.repeat(100)}\n`.repeat(100) })
  const args = { query: 'otter', mode: 'exact', limit: 100 }
  const { text, value } = await notes.call('note_search', args)
  expect(value.hits).toHaveLength(100)
  expect(text.length).toBeLessThan(8000)
  const offset = Number(/Cut to stay under 8000 characters.*offset (\d+)/.exec(text)[1])
  expect(text.match(/^long\.md:/gm)).toHaveLength(offset)
  expect((await notes.call('note_search', { ...args, offset })).value.hits[0].line).toBe(offset + 1)
})

test('searching changes nothing inside the root', async () => {
  const state = (root) =>
    ['.', ...readdirSync(root, { recursive: true })].map((path) => [path, statSync(join(root, path)).ctimeMs])
  const before = state(DEMO_NOTES)
  {
    await using notes = await openNotes({}, { config: { root: DEMO_NOTES } })
    expect((await notes.call('note_search', { query: 'cache' })).value.total).toBeGreaterThan(0)
  }
  expect(state(DEMO_NOTES)).toEqual(before)
})
