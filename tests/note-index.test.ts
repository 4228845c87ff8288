import { open } from 'node:fs/promises'
import { join } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { expect, test } from 'vitest'
import { openHost } from './support/host.ts'
import { toolResults } from './support/log.ts'
import { lastToolText } from './support/model.ts'
import { openNotes } from './support/runtime.ts'
import { tempFolder } from './support/vault.ts'

const LATIN1 = Buffer.from('caf\xe9 au lait', 'latin1')
const VAULT = { 'a.md': 'An otter.', 'b.md': 'A heron.', 'latin1.md': LATIN1 }
const files = (amount, content) => Object.fromEntries(Array.from({ length: amount }, (_, n) => [`${n}.md`, content(n)]))

test('the text, meta and cards of note_index are pinned', async () => {
  await using notes = await openNotes(VAULT)
  const tool = notes.ctx.tools.get('note_index')
  const result = await notes.call('note_index', {})
  const { root, location, bytes, freshness } = result.value
  expect(root).toBe(notes.root)
  expect(location.startsWith(notes.indexDir)).toBe(true)
  expect(bytes).toBeGreaterThan(0)
  expect(result.meta).toMatchObject({ root, location, bytes, freshness })

  const { notices: _, ...value } = result.value
  const portable = { ...value, root: '/notes', location: '/cache/index', bytes: 1_234_567, freshness: 'watch' }
  for (const each of [portable, { kind: 'background', jobId: 'note-index-1' }]) {
    const meta = tool.output.presentationMeta({}, each)
    const card = (logged) => tool.presentResult({}, { content: [], isError: false, meta: logged })
    expect({ content: tool.output.render({}, each), meta, card: card(meta) }).toMatchSnapshot(each.kind)
    expect(card({ ...meta, later: 1 })).toEqual(card(meta))
    for (const unknown of [undefined, { version: 1 }, { ...meta, version: 2 }]) expect(card(unknown)).toBeUndefined()
  }
  expect([{}, { rebuild: true }].map((args) => tool.presentCall(args))).toMatchSnapshot('calls')
})

test('searches and lists point at note_index, which names every skipped file', async () => {
  await using notes = await openNotes(files(30, () => LATIN1))
  const pointer = /^30 files could not be searched.* note_index lists/m
  expect((await notes.call('note_search', { query: 'otter' })).text).toMatch(pointer)
  expect((await notes.call('note_list', {})).text).toMatch(pointer)
  const { text, value } = await notes.call('note_index', {})
  expect(value.skipped).toHaveLength(30)
  expect(text.match(/^\d+\.md \(not UTF-8/gm)).toHaveLength(30)
})

test('only a rebuild replaces the index file, and the answers stay the same', async () => {
  await using notes = await openNotes(VAULT)
  const before = await notes.call('note_search', { query: 'otter' })
  await using old = await open((await notes.call('note_index', {})).value.location)
  await notes.call('note_index', {})
  expect((await old.stat()).nlink).toBe(1)
  expect((await notes.call('note_index', { rebuild: true })).value).toMatchObject({ kind: 'status', notes: 2 })
  expect((await old.stat()).nlink).toBe(0)
  expect((await notes.call('note_search', { query: 'otter' })).value).toEqual(before.value)
})

test('with enableRunInBackground off, the parameter is absent and refused', async () => {
  await using notes = await openNotes(VAULT, {
    rows: { 'search-tool-notes': { config: { enableRunInBackground: false } } },
  })
  expect(JSON.stringify(notes.ctx.tools.schemas())).not.toMatch(/background|job_/)
  const { error, text } = await notes.call('note_index', { run_in_background: true })
  expect(error.info.code).toBe('SEARCH_INVALID_REQUEST')
  expect(text).toContain('no argument "run_in_background"')
  expect((await notes.call('note_index', {})).value.notes).toBe(2)
})

test('with no jobs service, the error says so', async () => {
  await using notes = await openNotes(VAULT)
  const { error, text } = await notes.call('note_index', { run_in_background: true })
  expect(error.info.code).toBe('SEARCH_UNSUPPORTED')
  expect(text).toMatch(/no jobs service.* without run_in_background/)
})

const job_id = 'note-index-1'
const START = { tool: 'note_index', args: { run_in_background: true } }
const WAIT = { tool: 'job_output', args: { job_id, wait: true, timeout_ms: 80_000 } }

/** Steps that repeat `call` until `isDone` holds for the model's request, and then go on with `rest`. */
function until(isDone, call, rest) {
  let next = -1
  return Array(400).fill(async (request) => {
    if (next >= 0 || isDone(request)) return rest[++next]
    await setTimeout(50)
    return call
  })
}

test('in DSH, a job outlives its call, tells its agent when it ends, and job_output gives the report', async () => {
  using host = await openHost()
  using vault = tempFolder(VAULT)
  const isTold = ({ messages }) => messages.some(({ role, content }) => role === 'user' && content.includes(job_id))
  await host.ask([START, ...until(isTold, { tool: 'job_list', args: {} }, [WAIT, 'Done.'])], { NOTES_ROOT: vault.path })
  const results = toolResults(host.home)
  expect(results[0].meta).toEqual({ version: 1, kind: 'background', jobId: job_id })
  expect(results.at(-1).text).toMatch(/up to date: 2 notes.*latin1\.md.*\[status: completed/s)
})

test('in DSH, job_output shows progress, job_kill stops the job, and the next call completes the index', async () => {
  using host = await openHost()
  // Seconds of work, against the few round trips that the kill takes.
  const words = (n) => Array.from({ length: 1000 }, (_, k) => `w${(n * 31 + k * 17) % 50_000}`).join(' ')
  using vault = tempFolder(files(3000, words))
  const hasProgress = (request) => /Read \d+ of 3000 files\.\n\[status: running/.test(lastToolText(request))
  const rest = [{ tool: 'job_kill', args: { job_id } }, WAIT, { tool: 'note_index', args: {} }, 'Done.']
  await host.ask([START, ...until(hasProgress, { tool: 'job_output', args: { job_id } }, rest)], {
    NOTES_ROOT: vault.path,
  })
  const [killed, ended, finished] = toolResults(host.home).slice(-3)
  expect(killed.text).toContain('requested cancellation')
  expect(ended.text).toContain('[status: killed')
  expect(finished.meta).toMatchObject({ notes: 3000, skippedCount: 0 })
})

test('in DSH, a job that fails says why', async () => {
  using host = await openHost()
  await host.ask([START, WAIT, 'Done.'], { NOTES_ROOT: join(host.userHome, 'gone') })
  expect(toolResults(host.home)[1].text).toMatch(/\[status: failed.*gone/)
})
